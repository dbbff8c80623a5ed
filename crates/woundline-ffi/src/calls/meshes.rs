//! Meshes: the triangles of a 3D level.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Mesh, MeshId};

use crate::{
    boundary::{
        arguments::{free, items, text},
        out::Out,
        status::{CallResult, WlStatus, null},
        structs::{Extensible, read_struct},
    },
    calls::client::{WlClient, with_client},
    handles::{
        context::{WlContext, with_context},
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::common::{WlArray, WlName, WlVec3},
};

/// Triangles with a material each. Each is a sheet as thick as its material, met from either side, so
/// a mesh need not be closed. It never changes, and can serve any number of worlds.
pub struct WlMesh {
    context: WlContext,
    mesh: Mesh,
    materials: Vec<WlName>,
}

impl WlMesh {
    pub(crate) fn new(context: &WlContext, mesh: Mesh) -> Self {
        let materials = mesh.materials().iter().map(|name| WlName::from(*name)).collect();
        Self { context: context.clone(), mesh, materials }
    }
}

/// What a mesh is made from.
#[repr(C)]
pub struct WlMeshDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// In metres, with y up.
    pub vertices: *const WlVec3,
    /// How many there are.
    pub vertex_count: usize,
    /// Three indices into `vertices` for each triangle.
    pub triangles: *const u32,
    /// How many triangles there are.
    pub triangle_count: usize,
    /// The names of its materials, such as "concrete".
    pub materials: *const *const c_char,
    /// How many there are.
    pub material_count: usize,
    /// For each triangle, an index into `materials`. With null, all are of the first.
    pub material_indices: *const u8,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and raw pointers.
unsafe impl Extensible for WlMeshDef {
    const FIRST_SIZE: usize = offset_of!(Self, material_indices) + size_of::<*const u8>();
}

impl WlMeshDef {
    /// `pointer` is as the crate's contract says.
    unsafe fn checked(pointer: *const Self) -> CallResult<Mesh> {
        // SAFETY: the caller's promise. A `WlVec3` is laid out as three `f32`.
        unsafe {
            let own = read_struct("def", pointer)?;
            let vertices = items("vertices", own.vertices.cast::<[f32; 3]>(), own.vertex_count)?;
            let triangles =
                items("triangles", own.triangles.cast::<[u32; 3]>(), own.triangle_count)?;
            let names = items("materials", own.materials, own.material_count)?.iter();
            let names =
                names.map(|name| text("a material", *name)).collect::<CallResult<Vec<_>>>()?;
            let indices = if own.material_indices.is_null() {
                &vec![0; triangles.len()][..]
            } else {
                items("material_indices", own.material_indices, triangles.len())?
            };
            Ok(Mesh::with_materials(vertices, triangles, &names, indices)?)
        }
    }
}

/// The contents of a mesh. The arrays are valid until it is freed.
#[repr(C)]
pub struct WlMeshInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// A hash of its contents, which is the same on every machine.
    pub digest: u64,
    /// Each a `WlVec3`.
    pub vertices: WlArray,
    /// A `uint32_t` for each corner: three for each triangle.
    pub triangles: WlArray,
    /// Each a `WlName`.
    pub materials: WlArray,
    /// For each triangle, a `uint8_t` that is an index into `materials`.
    pub material_indices: WlArray,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlMeshInfo {
    const FIRST_SIZE: usize = offset_of!(Self, material_indices) + size_of::<WlArray>();
}

/// Makes a mesh and builds its tree. A loading thread can do that, with a context of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_mesh_new(
    context: *const WlContext,
    def: *const WlMeshDef,
    mesh: *mut *mut WlMesh,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_context(context, |context| {
            Out::handle("mesh", mesh)?.put_boxed(WlMesh::new(context, WlMeshDef::checked(def)?))
        })
    }
}

/// Frees a mesh. The worlds and clients that were given it keep their share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_mesh_free(mesh: *mut WlMesh) {
    // SAFETY: the crate's contract; it came from a box.
    unsafe { free(mesh) }
}

/// Reads a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_mesh_info(mesh: *const WlMesh, info: *mut WlMeshInfo) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(WlMesh { context, mesh, materials }) = mesh.as_ref() else {
            return WlStatus::NullPointer;
        };
        context.guard(|| {
            Out::sized("info", info)?.put(WlMeshInfo {
                size: 0,
                digest: mesh.digest(),
                vertices: WlArray::of(mesh.vertices()),
                triangles: WlArray::of(mesh.triangles().as_flattened()),
                materials: WlArray::of(materials),
                material_indices: WlArray::of(mesh.material_indices()),
            })
        })
    }
}

/// Adds a piece of the level, and gives its id if `id` is not null. Damage to it is reported, and
/// never applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_add_mesh(
    world: *mut WlWorld,
    mesh: *const WlMesh,
    id: *mut u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let mesh = &mesh.as_ref().ok_or_else(|| null("mesh"))?.mesh;
            Out::optional(id).put(world.add_mesh(mesh)?.to_bits())
        })
    }
}

/// Removes a piece of the level. The shards that rested on it fall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_remove_mesh(world: *mut WlWorld, id: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.remove_mesh(MeshId::from_bits(id))?)) }
}

/// The id of each of the level's meshes, as a `uint64_t`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_meshes(world: *mut WlWorld, ids: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, level) = (Out::required("ids", ids)?, instance.simulation.world()?.level()?);
            let each = level.meshes().map(|(id, _)| id.to_bits());
            out.put(WlArray::refill(&mut instance.buffers.meshes, each))
        })
    }
}

/// Gives a new handle on one of the level's meshes, for you to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_mesh(
    world: *mut WlWorld,
    id: u64,
    mesh: *mut *mut WlMesh,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(handle) = world.as_ref().map(AsRef::as_ref) else { return WlStatus::NullPointer };
        handle.run(|instance| {
            let out = Out::handle("mesh", mesh)?;
            let found = instance.simulation.world()?.level()?.mesh(MeshId::from_bits(id))?;
            out.put_boxed(WlMesh::new(&handle.context, found.clone()))
        })
    }
}

/// Tells the server that the game has these meshes already, so that it does not send them. Call it
/// before the first `wl_client_transmit`, and again for those that the game loads later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_offer_meshes(
    client: *mut WlClient,
    meshes: *const *mut WlMesh,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            let each = items("meshes", meshes, count)?
                .iter()
                .map(|mesh| Ok(mesh.as_ref().ok_or_else(|| null("mesh"))?.mesh.clone()));
            client.offer_meshes(&each.collect::<CallResult<Vec<_>>>()?);
            Ok(())
        })
    }
}
