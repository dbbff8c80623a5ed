#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>
    /// Triangles with a material each, for a 3D level. Each is a sheet as thick as its material, met from either side. It never changes,
    /// and can serve any number of worlds.
    /// </summary>
    public sealed unsafe class LevelMesh : NativeOwner
    {
        internal WlMesh* Pointer => (WlMesh*)Handle;

        /// <summary>Of one material, such as "concrete". Each three of <paramref name="triangles"/> are indices into the vertices.</summary>
        public LevelMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> triangles, string material) : this(vertices, triangles, new[] { material }, default)
        {
        }

        /// <summary>Triangle n is made of <c>materials[materialIndices[n]]</c>. It builds a tree, which a loading thread can do.</summary>
        public LevelMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> triangles, string[] materials, ReadOnlySpan<byte> materialIndices) : base(null)
        {
            if (triangles.Length % 3 != 0 || (materialIndices.Length != 0 && materialIndices.Length != triangles.Length / 3))
            {
                Dispose();
                throw new WoundlineException(Status.BadArgument, "each triangle needs three indices of vertices, and one of a material");
            }

            using var pins = new Pins();
            IntPtr[] names = Array.ConvertAll(materials, name => (IntPtr)pins.Text(Text(name)));
            fixed (void* corners = &MemoryMarshal.GetReference(vertices), indices = &MemoryMarshal.GetReference(triangles), texts = names, kinds = &MemoryMarshal.GetReference(materialIndices))
            {
                var def = new WlMeshDef { size = (uint)sizeof(WlMeshDef), vertices = (WlVec3*)corners, triangles = (uint*)indices, materials = (byte**)texts };
                (def.vertex_count, def.triangle_count, def.material_count) = ((nuint)vertices.Length, (nuint)(triangles.Length / 3), (nuint)names.Length);
                def.material_indices = materialIndices.Length == 0 ? null : (byte*)kinds;
                WlMesh* made;
                CheckMade(Native.wl_mesh_new(Errors, &def, &made));
                Handle = made;
            }
        }

        internal LevelMesh(World origin, WlMesh* made) : base(origin) => Handle = made;

        /// <summary>A hash of its contents, which is the same on every machine.</summary>
        public ulong Digest => Info().digest;

        /// <summary>A copy of its vertices.</summary>
        public Vec3[] Vertices() => CopyOf<Vec3>(Info().vertices);

        /// <summary>A copy of its triangles, as three indices for each.</summary>
        public int[] Triangles() => CopyOf<int>(Info().triangles);

        /// <summary>A copy of the names of its materials.</summary>
        public Name[] Materials() => CopyOf<Name>(Info().materials);

        /// <summary>For each triangle, an index into <see cref="Materials"/>.</summary>
        public byte[] MaterialIndices() => CopyOf<byte>(Info().material_indices);

        private protected override void Free(void* pointer) => Native.wl_mesh_free((WlMesh*)pointer);

        private WlMeshInfo Info()
        {
            var info = new WlMeshInfo { size = (uint)sizeof(WlMeshInfo) };
            Check(Native.wl_mesh_info(Pointer, &info));
            return info;
        }

        private T[] CopyOf<T>(WlArray array) where T : unmanaged
        {
            T[]? spare = null;
            T[] copy = View(array, ref spare).ToArray();
            GC.KeepAlive(this);
            return copy;
        }
    }
}
