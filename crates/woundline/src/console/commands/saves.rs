//! `save` and `load`.

use std::sync::{Arc, Mutex, PoisonError};

use woundline_core::{
    Result,
    text::{path_key, printable},
};

use crate::{
    console::{
        scope::{PendingSave, Scope, ScopeWorld},
        session::{Action, action},
        state::SavedFile,
        words::Words,
    },
    world::World,
};

pub(super) fn save(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let path = words.required("FILE")?.typed;
    let pending =
        PendingSave { key: path_key(&path), places: scope.places.clone(), file: Arc::default() };
    // Weak, so that the bytes are kept only if some line loads them.
    let wanted = Arc::downgrade(&pending.file);
    scope.saves.push(pending);
    action(move |session| {
        let bytes = session.world.save()?;
        if let Some(file) = wanted.upgrade() {
            file.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&bytes);
        }
        let record = session.record("saved").with("file", path.as_str()).with("bytes", bytes.len());
        session
            .reply
            .records
            .push(record.saying(format!("the world is saved to {}", printable(&path))));
        session.reply.saved = Some(SavedFile { path: path.clone(), bytes });
        Ok(())
    })
}

pub(super) fn load(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let path = words.required("FILE")?.typed;
    let file = match scope.saves.iter().rfind(|save| save.key == path_key(&path)).cloned() {
        Some(PendingSave { places, file, .. }) => {
            scope.places = places;
            file
        }
        None => {
            let file = scope.read(&path)?;
            let loaded: World = scope.world.open(&file)?;
            scope.learn_names(&loaded)?;
            scope.world = ScopeWorld::Loaded(Box::new(loaded));
            Arc::new(Mutex::new(file))
        }
    };
    action(move |session| {
        session.world.load(&file.lock().unwrap_or_else(PoisonError::into_inner))?;
        session.console.spawned_loose.clear();
        let record = session.record("loaded").with("file", path.as_str());
        session
            .reply
            .records
            .push(record.saying(format!("the world is loaded from {}", printable(&path))));
        Ok(())
    })
}
