#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Woundline
{
    public sealed unsafe partial class World
    {
        private MeshId[]? meshes;

        /// <summary>The size of a 3D world's level.</summary>
        public LevelInfo Level
        {
            get
            {
                var info = new WlLevelInfo { size = (uint)sizeof(WlLevelInfo) };
                Check(Native.wl_world_level(Pointer, &info));
                return new LevelInfo(info);
            }
        }

        /// <summary>
        /// Makes the world 3D, with no mesh and with so many voxels of air along x, y and z. A side of 0 keeps the setting
        /// <c>terrain.voxel_m</c>. It removes all that flies. A 2D world must have no bodies or shapes.
        /// </summary>
        public void NewLevel(int width = 0, int height = 0, int depth = 0, float voxelM = 0, Vec3 origin = default)
        {
            var grid = new WlVoxelGrid { size = (uint)sizeof(WlVoxelGrid), width = (uint)width, height = (uint)height, depth = (uint)depth, voxel_m = voxelM, origin = origin.Raw };
            Check(Native.wl_world_new_level(Pointer, &grid));
        }

        /// <summary>As <see cref="NewLevel"/>, from a glTF, OBJ or MagicaVoxel file, or a Tiled floor plan. The files, by path, are that one and those that it names.</summary>
        public void LoadMap3d(string path, IReadOnlyDictionary<string, byte[]> files, string? defaultMaterial = null, MapFlags flags = MapFlags.None)
        {
            using var pins = new Pins();
            fixed (WlFile* first = pins.Files(this, files))
            {
                WlMapDef def = Describe(pins, path, first, files.Count, defaultMaterial, flags);
                Check(Native.wl_world_load_map_3d(Pointer, &def));
            }
        }

        /// <summary>The mesh that <see cref="LoadMap3d"/> would add, for you to dispose, or null for a file without triangles.</summary>
        public LevelMesh? MapMesh(string path, IReadOnlyDictionary<string, byte[]> files, string? defaultMaterial = null)
        {
            using var pins = new Pins();
            WlMesh* made;
            fixed (WlFile* first = pins.Files(this, files))
            {
                WlMapDef def = Describe(pins, path, first, files.Count, defaultMaterial, MapFlags.None);
                Check(Native.wl_world_map_mesh(Pointer, &def, &made));
            }

            return made == null ? null : new LevelMesh(this, made);
        }

        /// <summary>Adds a piece of the level. Damage to it is reported, and never applied.</summary>
        public MeshId AddMesh(LevelMesh mesh)
        {
            ulong id;
            Check(Native.wl_world_add_mesh(Pointer, mesh.Pointer, &id));
            GC.KeepAlive(mesh);
            return (MeshId)id;
        }

        /// <summary>Removes a piece of the level. The shards that rested on it fall.</summary>
        public void RemoveMesh(MeshId mesh) => Check(Native.wl_world_remove_mesh(Pointer, (ulong)mesh));

        /// <summary>The level's meshes.</summary>
        public Span<MeshId> Meshes()
        {
            WlArray array;
            Check(Native.wl_world_meshes(Pointer, &array));
            return View(array, ref meshes);
        }

        /// <summary>One of the level's meshes, as a new object for you to dispose.</summary>
        public LevelMesh Mesh(MeshId mesh)
        {
            WlMesh* made;
            Check(Native.wl_world_mesh(Pointer, (ulong)mesh, &made));
            return new LevelMesh(this, made);
        }

        /// <summary>Sets a box to undamaged voxels of a material, such as "rock".</summary>
        public void FillVoxels(VoxelBox area, string material)
        {
            fixed (byte* text = Text(material))
            {
                Check(Native.wl_world_fill_voxels(Pointer, area.Raw, text));
            }
        }

        /// <summary>Sets a box's voxels: x changes fastest, then z, then y.</summary>
        public void WriteVoxels(VoxelBox area, ReadOnlySpan<TerrainTile> voxels)
        {
            fixed (TerrainTile* first = &MemoryMarshal.GetReference(voxels))
            {
                Check(Native.wl_world_write_voxels(Pointer, area.Raw, (WlTile*)first, (nuint)voxels.Length));
            }
        }

        /// <summary>Copies a box's voxels, in the same order.</summary>
        public void ReadVoxels(VoxelBox area, Span<TerrainTile> voxels)
        {
            fixed (TerrainTile* first = voxels)
            {
                Check(Native.wl_world_read_voxels(Pointer, area.Raw, (WlTile*)first, (nuint)voxels.Length));
            }
        }

        /// <summary>The voxel that holds a point, or null outside the grid.</summary>
        public VoxelBox? Locate3d(Vec3 point)
        {
            WlVoxelBox voxel;
            Check(Native.wl_world_locate_3d(Pointer, point.Raw, &voxel));
            return voxel.width == 0 ? (VoxelBox?)null : new VoxelBox(voxel);
        }

        /// <summary>The voxels whose centres are in the box with these two opposite corners, or null if there are none.</summary>
        public VoxelBox? VoxelsWithin(Vec3 a, Vec3 b)
        {
            WlVoxelBox area;
            Check(Native.wl_world_voxels_within(Pointer, a.Raw, b.Raw, &area));
            return area.width == 0 ? (VoxelBox?)null : new VoxelBox(area);
        }

        /// <summary>As <c>FindPlace</c>, in a 3D world.</summary>
        public Vec3 FindPlace3d(string name)
        {
            WlVec3 point;
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_world_find_place_3d(Pointer, text, &point));
            }

            return new Vec3(point);
        }

        /// <summary>The first solid voxel or triangle on the way from one point to another.</summary>
        public LevelCast CastRay3d(Vec3 from, Vec3 to)
        {
            var cast = new WlLevelCast { size = (uint)sizeof(WlLevelCast) };
            Check(Native.wl_world_cast_ray_3d(Pointer, from.Raw, to.Raw, &cast));
            return new LevelCast(cast);
        }

        private WlMapDef Describe(Pins pins, string path, WlFile* files, int count, string? material, MapFlags flags) =>
            new WlMapDef { size = (uint)sizeof(WlMapDef), flags = (uint)flags, path = pins.Text(Text(path)), files = files, file_count = (nuint)count, default_material = pins.Text(Text(material)) };
    }

    /// <summary>The size of a level.</summary>
    public readonly struct LevelInfo
    {
        internal readonly WlLevelInfo Raw;

        internal LevelInfo(WlLevelInfo raw) => Raw = raw;

        /// <summary>How many triangles its meshes have in all.</summary>
        public int Triangles => (int)Raw.triangles;

        /// <summary>How many voxels are solid.</summary>
        public int SolidVoxels => (int)Raw.solid_voxels;

        /// <summary>All of its voxels.</summary>
        public VoxelBox Grid => new VoxelBox(Raw.grid);

        /// <summary>The low corner of the first voxel.</summary>
        public Vec3 GridOrigin => new Vec3(Raw.grid_origin);

        /// <summary>The side of a voxel.</summary>
        public float VoxelM => Raw.voxel_m;

        /// <summary>The low corner of the box around its meshes and its grid; zero if it has neither.</summary>
        public Vec3 Low => new Vec3(Raw.low);

        /// <summary>The high corner.</summary>
        public Vec3 High => new Vec3(Raw.high);
    }

    /// <summary>Where a ray first meets a solid voxel or a triangle.</summary>
    public readonly struct LevelCast
    {
        internal readonly WlLevelCast Raw;

        internal LevelCast(WlLevelCast raw) => Raw = raw;

        /// <summary>Whether it met one.</summary>
        public bool Hit => Raw.hit != 0;

        /// <summary>The share of the way that was free, from 0 to 1.</summary>
        public float Fraction => Raw.fraction;

        /// <summary>Where the ray ends, about a millimetre short of the surface.</summary>
        public Vec3 Point => new Vec3(Raw.point);

        /// <summary>The normal on the ray's side; zero if the ray began inside a voxel.</summary>
        public Vec3 Normal => new Vec3(Raw.normal);

        /// <summary>The material's index in <see cref="World.Materials"/>.</summary>
        public int Material => (int)Raw.material;

        /// <summary>The mesh that it met, if any.</summary>
        public MeshId Mesh => (MeshId)Raw.mesh;

        /// <summary>The triangle's place in that mesh.</summary>
        public int Triangle => (int)Raw.triangle;

        /// <summary>The voxel that it met, as a box of one, or an empty box.</summary>
        public VoxelBox Voxel => new VoxelBox(Raw.voxel);
    }

    /// <summary>A box of voxels.</summary>
    public readonly struct VoxelBox
    {
        internal readonly WlVoxelBox Raw;

        internal VoxelBox(WlVoxelBox raw) => Raw = raw;

        /// <summary>From its first voxel and its size.</summary>
        public VoxelBox(int x, int y, int z, int width, int height, int depth) =>
            Raw = new WlVoxelBox { x = (uint)x, y = (uint)y, z = (uint)z, width = (uint)width, height = (uint)height, depth = (uint)depth };

        /// <summary>The least x.</summary>
        public int X => (int)Raw.x;

        /// <summary>The least y.</summary>
        public int Y => (int)Raw.y;

        /// <summary>The least z.</summary>
        public int Z => (int)Raw.z;

        /// <summary>How many there are along x.</summary>
        public int Width => (int)Raw.width;

        /// <summary>How many there are along y.</summary>
        public int Height => (int)Raw.height;

        /// <summary>How many there are along z.</summary>
        public int Depth => (int)Raw.depth;
    }
}
