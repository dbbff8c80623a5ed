#nullable enable
using UnityEngine;
using UnityEngine.Rendering;

namespace Woundline.Unity
{
    /// <summary>One batch as one mesh, which is made anew when a host or a scene change destroys it.</summary>
    internal sealed class BatchDrawer
    {
        private const MeshUpdateFlags Trusting = MeshUpdateFlags.DontRecalculateBounds | MeshUpdateFlags.DontValidateIndices;

        /// <summary>A mod has only the shaders that its host was built with. With those, light is blended and not added.</summary>
        private static readonly string[] Shaders = { "Woundline/Quads", "Sprites/Default", "UI/Default" };

        private readonly string name;
        private readonly int order;
        private readonly bool additive;

        // Graphics.DrawMesh takes no sorting layer, so each batch has a renderer on a hidden object.
        private MeshRenderer? renderer;
        private Shader? shader;
        private Mesh? mesh;
        private Material? material;
        private Texture2D? texture;
        private int room;
        private int builds;

        internal BatchDrawer(string name, int order, bool additive) => (this.name, this.order, this.additive) = (name, order, additive);

        internal QuadBatch Batch { get; } = new QuadBatch();

        // Unity's own comparison with null is also true of what has been destroyed. Reading a name would allocate.
        private bool IsSound => renderer != null && mesh != null && texture != null && material != null && shader != null && shader.isSupported
            && material.shader == shader && material.mainTexture == texture;

        internal string Report()
        {
            string state = Repair() ? (builds > 1 ? "repaired" : "ok") : IsSound ? "ok" : "BROKEN";
            return $"material {name}: {state}, with {(material != null ? material.shader.name : "no shader")}; repairs: {System.Math.Max(builds - 1, 0)}";
        }

        /// <summary>Recreates the renderer, mesh, texture and material if they are unusable, and returns whether it did.</summary>
        internal bool Repair()
        {
            Shader? found = IsSound ? null : FindShader();
            if (found == null)
            {
                return false;
            }

            DestroyAll();
            shader = found;
            (mesh, texture, room) = (new Mesh { hideFlags = HideFlags.HideAndDontSave }, MakeTexture(), 0);
            mesh.MarkDynamic();
            material = new Material(shader) { hideFlags = HideFlags.HideAndDontSave, mainTexture = texture, renderQueue = (int)RenderQueue.Transparent + order };
            material.SetFloat("_DstBlend", (float)(additive ? BlendMode.One : BlendMode.OneMinusSrcAlpha));
            var holder = new GameObject("Woundline " + name) { hideFlags = HideFlags.HideAndDontSave };
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            renderer = holder.AddComponent<MeshRenderer>();
            (renderer.enabled, renderer.sharedMaterial) = (false, material);
            (renderer.shadowCastingMode, renderer.receiveShadows) = (ShadowCastingMode.Off, false);
            builds++;
            return true;
        }

        /// <summary>Batches with the same sorting layer and order are drawn in the order of their render queues. A 3D world has a camera.</summary>
        internal void Draw(float z, Transform? camera, int layer, int sortingLayer, int sortingOrder)
        {
            if (Batch.Count == 0 || renderer == null || mesh == null || material == null)
            {
                Hide();
                return;
            }

            if (room != Batch.Vertices.Length)
            {
                Resize(mesh, room = Batch.Vertices.Length);
            }

            mesh.SetVertexBufferData(Batch.Vertices, 0, 0, Batch.Count * 4, 0, Trusting);
            mesh.SetSubMesh(0, new SubMeshDescriptor(0, Batch.Count * 6) { vertexCount = Batch.Count * 4 }, Trusting);
            renderer.transform.SetPositionAndRotation(new Vector3(0, 0, camera != null ? 0 : z), camera != null ? camera.rotation : Quaternion.identity);
            renderer.gameObject.layer = layer;

            // In 2D, light shines over everything. In 3D, walls hide it.
            material.SetFloat("_ZTest", (float)(additive && camera == null ? CompareFunction.Always : CompareFunction.LessEqual));
            (renderer.sortingLayerID, renderer.sortingOrder, renderer.enabled) = (sortingLayer, sortingOrder, true);
        }

        internal void Hide()
        {
            if (renderer != null)
            {
                renderer.enabled = false;
            }
        }

        internal void Release()
        {
            DestroyAll();
            builds = 0;
        }

        private void DestroyAll()
        {
            Hide();
            foreach (Object? each in new Object?[] { renderer != null ? renderer.gameObject : null, mesh, material, texture })
            {
                if (each != null)
                {
                    Object.Destroy(each);
                }
            }

            (renderer, mesh, material, texture) = (null, null, null, null);
        }

        private static Shader? FindShader()
        {
            foreach (string each in Shaders)
            {
                Shader shader = Shader.Find(each);
                if (shader != null && shader.isSupported)
                {
                    return shader;
                }
            }

            return null;
        }

        private static Texture2D MakeTexture()
        {
            const int Height = QuadBatch.TextureHeight, Width = Height * 2;
            var pixels = new Color32[Width * Height];
            for (int index = 0; index < pixels.Length; index++)
            {
                pixels[index] = new Color32(255, 255, 255, QuadBatch.Opacity(index % Width, index / Width));
            }

            var made = new Texture2D(Width, Height, TextureFormat.RGBA32, false) { hideFlags = HideFlags.HideAndDontSave, wrapMode = TextureWrapMode.Clamp };
            made.SetPixels32(pixels);
            made.Apply();
            return made;
        }

        private static void Resize(Mesh mesh, int vertices)
        {
            int[] corners = { 0, 2, 1, 1, 2, 3 }, indices = new int[vertices / 4 * 6];
            for (int index = 0; index < indices.Length; index++)
            {
                indices[index] = index / 6 * 4 + corners[index % 6];
            }

            mesh.SetVertexBufferParams(
                vertices,
                new VertexAttributeDescriptor(VertexAttribute.Position, VertexAttributeFormat.Float32, 3),
                new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4),
                new VertexAttributeDescriptor(VertexAttribute.TexCoord0, VertexAttributeFormat.Float32, 2));
            mesh.SetIndexBufferParams(indices.Length, IndexFormat.UInt32);
            mesh.SetIndexBufferData(indices, 0, 0, indices.Length, Trusting);
            mesh.subMeshCount = 1;

            // Shards can be anywhere, and working out their bounds would cost more than drawing them.
            mesh.bounds = new Bounds(Vector3.zero, new Vector3(1e6f, 1e6f, 1e6f));
        }
    }
}
