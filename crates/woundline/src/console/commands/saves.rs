//! `save` and `load`.

use std::sync::{Arc, Mutex, PoisonError};

use woundline_core::{
    Result,
    text::{path_key, printable},
};

use crate::{
    console::{
        scope::{PendingSave, SaveContents, Scope, ScopeWorld},
        session::{Action, action},
        state::SavedFile,
        words::Words,
    },
    world::World,
};

pub(super) fn save(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let path = words.required("FILE")?.typed;
    let pending = PendingSave {
        key: path_key(&path),
        places: scope.places.clone(),
        is_3d: scope.is_3d,
        contents: Arc::default(),
    };
    // Weak, so that the bytes are kept only if some line loads them.
    let wanted = Arc::downgrade(&pending.contents);
    scope.saves.push(pending);
    action(move |session| {
        let bytes = session.world.save()?;
        if let Some(contents) = wanted.upgrade() {
            *contents.lock().unwrap_or_else(PoisonError::into_inner) = SaveContents {
                file: bytes.clone(),
                spawned_loose: session.console.spawned_loose.clone(),
                tag_names: session.console.tag_names.clone(),
            };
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
    let contents = match scope.saves.iter().rfind(|save| save.key == path_key(&path)).cloned() {
        Some(PendingSave { places, is_3d, contents, .. }) => {
            (scope.places, scope.is_3d) = (places, is_3d);
            contents
        }
        None => {
            let file = scope.read(&path)?;
            let loaded: World = scope.world.open(&file)?;
            scope.learn_names(&loaded)?;
            scope.world = ScopeWorld::Loaded(Box::new(loaded));
            Arc::new(Mutex::new(SaveContents { file, ..SaveContents::default() }))
        }
    };
    action(move |session| {
        let contents = contents.lock().unwrap_or_else(PoisonError::into_inner);
        session.world.load(&contents.file)?;
        session.console.tag_names.clone_from(&contents.tag_names);
        session.console.spawned_loose = session.spawned_loose_in_world();
        session.console.spawned_loose.extend(&contents.spawned_loose);
        let record = session.record("loaded").with("file", path.as_str());
        session
            .reply
            .records
            .push(record.saying(format!("the world is loaded from {}", printable(&path))));
        Ok(())
    })
}
