//! Saves, rollback and recording.

use wasm_bindgen::prelude::*;
use woundline::BodyId;
use woundline_core::point::Point;

use super::World;
use crate::js::{Id, Result, read, types};

/// A world's state in memory, to roll back to.
#[wasm_bindgen]
pub struct Snapshot(woundline::Snapshot);

#[wasm_bindgen]
impl World {
    /// The whole world, as the file that every other build of Woundline loads.
    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.inner.save()?)
    }

    /// Becomes a saved world, with its settings and its time.
    pub fn load(&mut self, file: &types::Bytes) -> Result<()> {
        Ok(self.inner.load(&read::bytes("the save", file)?)?)
    }

    /// One body, to carry into another world.
    #[wasm_bindgen(js_name = saveBody)]
    pub fn save_body(&self, body: f64) -> Result<Vec<u8>> {
        Ok(self.inner.save_body(BodyId::read(body)?)?)
    }

    /// Adds a saved body, and returns its id.
    #[wasm_bindgen(js_name = loadBody)]
    pub fn load_body(&mut self, file: &types::Bytes, feet: Option<types::Point>) -> Result<f64> {
        let file = read::bytes("the saved body", file)?;
        let body = match self.feet(feet.as_deref())? {
            Point::Xy(feet) => self.inner.load_body(&file, feet),
            Point::Xyz(feet) => self.inner.load_body_3d(&file, feet),
        };
        Ok(body?.number())
    }

    /// Copies its state. Free the copy when it is no longer needed.
    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot(self.inner.snapshot()?))
    }

    /// As `snapshot`, into the room of an earlier one.
    #[wasm_bindgen(js_name = snapshotInto)]
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) -> Result<()> {
        Ok(self.inner.snapshot_into(&mut snapshot.0)?)
    }

    /// Rolls back.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        Ok(self.inner.restore(&snapshot.0)?)
    }

    /// Starts to record a replay.
    #[wasm_bindgen(js_name = startRecording)]
    pub fn start_recording(&mut self) -> Result<()> {
        Ok(self.inner.start_recording()?)
    }

    /// Takes the replay's bytes so far, to be followed by the later ones.
    #[wasm_bindgen(js_name = drainRecording)]
    pub fn drain_recording(&mut self) -> Result<Vec<u8>> {
        Ok(self.inner.drain_recording()?)
    }

    /// Ends the replay, and returns the rest of its bytes.
    #[wasm_bindgen(js_name = finishRecording)]
    pub fn finish_recording(&mut self) -> Result<Vec<u8>> {
        Ok(self.inner.finish_recording()?)
    }
}
