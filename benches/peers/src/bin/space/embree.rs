//! Embree 4, loaded when the benchmark runs so that nothing else needs it.

use std::{
    env,
    error::Error,
    ffi::{c_char, c_void},
    path::Path,
    ptr,
};

use libloading::Library;
use woundline::Mesh;

use crate::Segment;

type Handle = *mut c_void;
type Intersect = unsafe extern "C" fn(*const Valid, Handle, *mut Packet, Handle);

const FILE: &str = "libembree4.so.4";
// From Embree's headers.
const TRIANGLES: u32 = 0;
const INDEX_BUFFER: [u32; 2] = [0, 0x5003];
const VERTEX_BUFFER: [u32; 2] = [1, 0x9003];
const HIGH_QUALITY: u32 = 2;

#[repr(C, align(64))]
struct Valid([i32; 16]);

/// `RTCRayHit16`, with room for the fields that a build of Embree may add at its end.
#[repr(C, align(64))]
#[derive(Default)]
struct Packet {
    origin: [[f32; 16]; 3],
    near: [f32; 16],
    direction: [[f32; 16]; 3],
    time: [f32; 16],
    far: [f32; 16],
    mask: [u32; 16],
    id_and_flags: [[u32; 16]; 2],
    normal_and_uv: [[f32; 16]; 5],
    primitive: [u32; 16],
    geometry: [u32; 16],
    instances: [[u32; 16]; 8],
}

pub struct Embree {
    scene: Handle,
    intersect: Intersect,
    _library: Library,
}

fn load() -> Result<Library, String> {
    let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/tools/embree");
    let prefixes = ["EMBREE_DIR", "CONDA_PREFIX"]
        .into_iter()
        .filter_map(env::var_os)
        .map(Into::into)
        .chain([ours]);
    let mut paths = prefixes
        .map(|prefix: std::path::PathBuf| prefix.join("lib").join(FILE))
        .chain([FILE.into()]);
    // SAFETY: loading Embree runs only its own initialisers.
    paths.find_map(|path| unsafe { Library::new(path) }.ok()).ok_or_else(|| {
        format!(
            "{FILE} was not found. Set EMBREE_DIR, or run this in the repository's root:\n\
             micromamba create --yes --prefix \"$PWD/target/tools/embree\" --channel conda-forge embree=4.4"
        )
    })
}

impl Embree {
    pub fn new(mesh: &Mesh) -> Result<Self, Box<dyn Error>> {
        let library = load()?;
        macro_rules! call {
            ($name:ident($($value:expr => $type:ty),*) $(-> $out:ty)?) => {
                library.get::<unsafe extern "C" fn($($type),*) $(-> $out)?>(stringify!($name).as_bytes())?($($value),*)
            };
        }
        // SAFETY: the signatures are those of Embree 4's headers, and each buffer is made with room
        // for the items that are copied into it.
        unsafe {
            let device = call!(rtcNewDevice(c"threads=1".as_ptr() => *const c_char) -> Handle);
            let scene = call!(rtcNewScene(device => Handle) -> Handle);
            call!(rtcSetSceneBuildQuality(scene => Handle, HIGH_QUALITY => u32));
            let geometry = call!(rtcNewGeometry(device => Handle, TRIANGLES => u32) -> Handle);
            let vertices =
                (VERTEX_BUFFER, mesh.vertices().as_ptr().cast::<u8>(), mesh.vertices().len());
            let indices =
                (INDEX_BUFFER, mesh.triangles().as_ptr().cast::<u8>(), mesh.triangles().len());
            for ([kind, format], items, count) in [vertices, indices] {
                let buffer = call!(rtcSetNewGeometryBuffer(
                    geometry => Handle, kind => u32, 0 => u32, format => u32, 12 => usize, count => usize
                ) -> *mut u8);
                if buffer.is_null() {
                    return Err("Embree refused the mesh".into());
                }
                ptr::copy_nonoverlapping(items, buffer, 12 * count);
            }
            call!(rtcCommitGeometry(geometry => Handle));
            call!(rtcAttachGeometry(scene => Handle, geometry => Handle) -> u32);
            call!(rtcCommitScene(scene => Handle));
            let intersect = *library.get::<Intersect>(b"rtcIntersect16")?;
            Ok(Self { scene, intersect, _library: library })
        }
    }

    /// Casts in packets of 16, and returns how many hit.
    pub fn cast(&self, segments: &[Segment]) -> usize {
        let (mut packet, mut hits) = (Packet { mask: [u32::MAX; 16], ..Packet::default() }, 0);
        for chunk in segments.chunks(16) {
            for (lane, [from, motion]) in chunk.iter().enumerate() {
                for axis in 0..3 {
                    (packet.origin[axis][lane], packet.direction[axis][lane]) =
                        (from[axis], motion[axis]);
                }
            }
            (packet.far, packet.geometry) = ([1.0; 16], [u32::MAX; 16]);
            let valid = Valid(std::array::from_fn(|lane| -i32::from(lane < chunk.len())));
            // SAFETY: the scene is committed, and both arguments have Embree's layout and alignment.
            unsafe { (self.intersect)(&valid, self.scene, &mut packet, ptr::null_mut()) };
            hits += packet.geometry.iter().filter(|id| **id != u32::MAX).count();
        }
        hits
    }
}
