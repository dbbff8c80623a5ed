//! What a world's node shares with the nodes of its bodies and shapes.

use std::{cell::RefCell, collections::BTreeMap, io, rc::Rc};

use godot::{classes::FileAccess, prelude::*};
use woundline::{
    Attack, BodyId, Creature, Error, ErrorKind, Result, World,
    console::{Console, Script},
    internal,
};

use crate::{frame::Frame, net::Network, resources::Definition};

/// No script runs while this is borrowed: signals and remote calls are deferred.
pub(crate) type Shared = Rc<RefCell<Simulation>>;

pub(crate) struct Simulation {
    /// On a client it only supplies the settings, and the meshes that need not be sent.
    pub(crate) own: World,
    pub(crate) network: Network,
    pub(crate) frame: Frame,
    /// The world's node.
    pub(crate) root: InstanceId,
    /// Counts the times that the world was replaced, by a load or by a server's.
    pub(crate) era: u64,
    /// After a load, the physics frames that nodes have left to claim their bodies.
    frames_to_claim: u32,
    /// The node of each tag. A tag is a hash of the node's path, and so is the same on every peer and
    /// in every run.
    nodes: BTreeMap<u64, InstanceId>,
    /// Reading one takes a millisecond.
    creatures: BTreeMap<Definition, Creature>,
    console: Console,
}

/// A mistake in a scene or a script.
pub(crate) fn mistake(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::NotApplicable, why)
}

/// Puts an error in Godot's log, with the node that it is about.
pub(crate) fn logged<T>(node: &Gd<Node>, outcome: Result<T>) -> Option<T> {
    let place = || match node.is_inside_tree() {
        true => node.get_path().to_string(),
        false => node.get_class().to_string(),
    };
    outcome.map_err(|error| godot_error!("Woundline: {}: {error}", place())).ok()
}

impl Simulation {
    pub(crate) fn new(own: World, frame: Frame, root: InstanceId) -> Shared {
        let (nodes, creatures, console) = Default::default();
        let network = Network::default();
        Rc::new(RefCell::new(Self {
            own,
            network,
            frame,
            root,
            era: 0,
            frames_to_claim: 0,
            nodes,
            creatures,
            console,
        }))
    }

    /// The world to read and draw.
    pub(crate) fn shown(&self) -> Option<&World> {
        self.network.client().map_or(Some(&self.own), |client| client.world())
    }

    /// The world to change.
    pub(crate) fn world(&mut self) -> Result<&mut World> {
        match self.network.client() {
            Some(_) => Err(mistake("only the server can do this; ask it with an RPC")),
            None => Ok(&mut self.own),
        }
    }

    pub(crate) fn creature(&mut self, definition: Definition) -> Result<Creature> {
        if !self.creatures.contains_key(&definition) {
            self.creatures.insert(definition.clone(), definition.read()?);
        }
        Ok(self.creatures[&definition].clone())
    }

    pub(crate) fn node(&self, tag: u64) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(*self.nodes.get(&tag)?).ok()
    }

    /// Gives a node in the tree its tag. It takes that of one that had its path and has left the tree.
    pub(crate) fn enrol(&mut self, node: &Gd<Node>) -> Result<u64> {
        if let Some((tag, _)) = self.nodes.iter().find(|(_, each)| **each == node.instance_id()) {
            return Ok(*tag);
        }
        let root = Gd::<Node>::try_from_instance_id(self.root).ok();
        let root = root.filter(|root| root.is_inside_tree() && node.is_inside_tree());
        let path =
            root.ok_or_else(|| mistake("it and its world must be in the tree"))?.get_path_to(node);
        let mut tag = u64::from(GString::from(&path).hash_u32()) + 1;
        while self.node(tag).is_some_and(|other| other.is_inside_tree()) {
            tag += 1;
        }
        self.nodes.retain(|_, each| each.lookup_validity());
        if self.nodes.insert(tag, node.instance_id()).is_some() {
            self.despawn(tag);
        }
        Ok(tag)
    }

    pub(crate) fn is_held_by(&self, tag: u64, node: InstanceId) -> bool {
        self.nodes.get(&tag) == Some(&node)
    }

    /// The body with a tag, which a load or a new server may have given another id than `last`.
    pub(crate) fn body(&self, tag: u64, last: Option<BodyId>) -> Option<BodyId> {
        let Some(client) = self.network.client() else {
            let bodies = self.own.bodies().ok()?;
            let is_right = |id: &BodyId| bodies.name_and_tag(*id).is_ok_and(|it| it.1 == tag);
            return last.filter(is_right).or_else(|| bodies.find_tagged(tag));
        };
        let mut views = last.and_then(|id| client.body(id)).into_iter().chain(client.bodies());
        views.find(|view| view.vitals.tag == tag).map(|view| view.id)
    }

    pub(crate) fn despawn(&mut self, tag: u64) {
        if let Some(body) = self.own.bodies().ok().and_then(|bodies| bodies.find_tagged(tag)) {
            self.own.despawn(body).expect("it is there");
        }
    }

    /// Takes a node's body and shapes out of the world, and frees its tag.
    pub(crate) fn expel(&mut self, tag: u64) {
        self.nodes.remove(&tag);
        self.despawn(tag);
        self.remove_shapes(|each| each == tag);
    }

    fn remove_shapes(&mut self, is_doomed: impl Fn(u64) -> bool) {
        let all = internal::ballistics(&self.own).into_iter().flat_map(|it| it.shape_ids());
        let own = all.filter(|id| {
            self.own.part_of(*id).is_none() && self.own.shape_tag(*id).is_ok_and(&is_doomed)
        });
        for shape in Vec::from_iter(own) {
            self.own.remove_shape(shape).expect("it is there");
        }
    }

    /// Call it in each physics frame. Soon after a load, it removes the bodies whose nodes are gone.
    pub(crate) fn drop_unclaimed(&mut self) {
        let left = self.frames_to_claim;
        self.frames_to_claim = left.saturating_sub(1);
        let Some(bodies) = self.own.bodies().ok().filter(|_| left == 1) else { return };
        let tags = bodies.bodies().filter_map(|body| Some(bodies.name_and_tag(body).ok()?.1));
        // A command's bodies have no tag.
        for tag in Vec::from_iter(tags.filter(|tag| *tag != 0 && self.node(*tag).is_none())) {
            self.despawn(tag);
        }
    }

    /// An attack by a node, with its body if it is one or the parent of one.
    pub(crate) fn attack_by(&mut self, node: Option<Gd<Node>>) -> Result<(Attack, Option<BodyId>)> {
        let Some(node) = node else { return Ok((Attack::default(), None)) };
        let tag = self.enrol(&node)?;
        let children = Vec::from_iter(node.get_children().iter_shared().map(|it| it.instance_id()));
        let tags = self.nodes.iter().filter(|(_, each)| children.contains(each)).map(|it| *it.0);
        Ok((Attack::by(tag), [tag].into_iter().chain(tags).find_map(|tag| self.body(tag, None))))
    }

    pub(crate) fn load(&mut self, save: &[u8]) -> Result<()> {
        let mut trial = World::new(self.world()?.settings())?;
        trial.load(save)?;
        if trial.is_3d() != self.own.is_3d() {
            return Err(mistake("a 2D save needs a 2D world, and a 3D save a 3D one"));
        }
        self.own.load(save)?;
        // Their nodes add them again, as they are now.
        self.remove_shapes(|tag| tag != 0);
        (self.era, self.frames_to_claim) = (self.era + 1, 2);
        Ok(())
    }

    pub(crate) fn run(&mut self, commands: &str) -> Result<String> {
        let read = |path: &str| match FileAccess::file_exists(path) {
            true => Ok(FileAccess::get_file_as_bytes(path).to_vec()),
            false => Err(io::ErrorKind::NotFound.into()),
        };
        let script = Script::parse(self.world()?, commands, read)?;
        if script.seconds() > 0.0 {
            return Err(mistake(
                "the game's own clock runs the world; await a timer in place of `wait`",
            ));
        }
        let mut lines = Vec::new();
        for command in script.commands() {
            let reply = self.console.run(&mut self.own, command)?;
            let unsaved =
                reply.saved.map(|_| mistake("store what `save_world` returns in place of `save`"));
            reply.unmet.or(unsaved).map_or(Ok(()), Err)?;
            lines.extend(reply.records.iter().map(ToString::to_string));
        }
        Ok(lines.join("\n"))
    }
}
