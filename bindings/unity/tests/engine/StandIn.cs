// Stand-ins for the members of Unity that the package uses. They only record the calls that they get.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    [Flags] public enum MeshUpdateFlags { Default = 0, DontValidateIndices = 1, DontRecalculateBounds = 8 }
    public enum BlendMode { One = 1, OneMinusSrcAlpha = 10 }
    public enum CompareFunction { LessEqual = 4, Always = 8 }
    public enum RenderQueue { Transparent = 3000 }
    public enum ShadowCastingMode { Off = 0 }
    public enum IndexFormat { UInt32 = 1 }
    public enum VertexAttribute { Position = 0, Color = 3, TexCoord0 = 4 }
    public enum VertexAttributeFormat { Float32 = 0, UNorm8 = 2 }

    public struct VertexAttributeDescriptor
    {
        internal int Bytes;
        public VertexAttributeDescriptor(VertexAttribute attribute, VertexAttributeFormat format, int dimension) => Bytes = dimension * (format == VertexAttributeFormat.Float32 ? 4 : 1);
    }

    public struct SubMeshDescriptor
    {
        public SubMeshDescriptor(int indexStart, int indexCount) : this() => this.indexCount = indexCount;
        public int indexCount { get; set; }
        public int vertexCount { get; set; }
    }
}

namespace UnityEngine
{
    public enum HideFlags { HideAndDontSave = 61 }
    public enum TextureFormat { RGBA32 = 4 }
    public enum TextureWrapMode { Clamp = 1 }
    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }
    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute { public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when) { } }
    public struct Bounds { public Bounds(Vector3 center, Vector3 size) { } }
    public struct Color32 { public Color32(byte r, byte g, byte b, byte a) { } }
    public struct Vector2 { public float x, y; public Vector2(float x, float y) => (this.x, this.y) = (x, y); }
    public sealed class SerializeField : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class TextAreaAttribute : Attribute { public TextAreaAttribute(int least, int most) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Time { public static float deltaTime => 1 / 60f; }

    public static class Debug
    {
        public static void Log(object message) => StandIn.Log.Add(message.ToString());
        public static void LogError(object message, Object context) => Log(message);
    }

    public struct SortingLayer
    {
        public static int NameToID(string name) => name == "Effects" ? 77 : 0;
        public static string IDToName(int id) => new string((id == 77 ? "Effects" : "Default").ToCharArray());
    }

    public static class StandIn
    {
        public static readonly List<Object> Alive = new List<Object>();
        public static readonly List<string> Log = new List<string>();
        public static readonly List<Shader> Shaders = new List<Shader>();
        public static int DrawCalls, QuadsDrawn;

        // What a camera does after LateUpdate.
        public static void Render()
        {
            foreach (Object each in Alive)
            {
                if (each is MeshRenderer { enabled: true } renderer && renderer.sharedMaterial != null && renderer.gameObject.Filter.sharedMesh != null)
                {
                    (DrawCalls, QuadsDrawn) = (DrawCalls + 1, QuadsDrawn + renderer.gameObject.Filter.sharedMesh.Shown / 6);
                }
            }
        }
    }

    public class Object
    {
        private bool destroyed;
        private string text = "";
        public Object() => StandIn.Alive.Add(this);
        // The engine makes a new string each time.
        public string name { get => new string(text.ToCharArray()); set => text = value; }
        public HideFlags hideFlags { get; set; }
        public static void Destroy(Object target)
        {
            // An object's components go with it.
            foreach (Object each in StandIn.Alive.FindAll(each => ReferenceEquals(each, target) || ReferenceEquals((each as Component)?.gameObject, target)))
            {
                each.destroyed = true;
            }

            StandIn.Alive.RemoveAll(each => each.destroyed);
        }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(a?.destroyed == false ? a : null, b?.destroyed == false ? b : null);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => 0;
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
        public T GetComponentInParent<T>() => GetComponent<T>() ?? (transform.parent is { } above ? above.GetComponentInParent<T>() : default);
        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>() => gameObject.Components.OfType<T>().Concat(transform.Children.SelectMany(child => child.GetComponentsInChildren<T>())).ToArray();
    }

    public class MonoBehaviour : Component { }
    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public sealed class MeshRenderer : Renderer { }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public Material sharedMaterial { get; set; }
        public int sortingLayerID { get; set; }
        public int sortingOrder { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public bool receiveShadows { get; set; }
    }

    public sealed class GameObject : Object
    {
        internal MeshFilter Filter;
        internal readonly List<Component> Components = new List<Component>();
        public GameObject(string name) => (this.name, transform) = (name, new Transform { gameObject = this, name = name });
        public Transform transform { get; }
        public int layer { get; set; }

        public T AddComponent<T>() where T : Component, new()
        {
            var added = new T { gameObject = this, name = name };
            Components.Add(added);
            Filter = added as MeshFilter ?? Filter;
            return added;
        }
    }

    public sealed class Shader : Object
    {
        public bool isSupported { get; set; } = true;
        public static Shader Find(string name) => StandIn.Shaders.Find(shader => shader.name == name);
    }

    public class Texture : Object { public TextureWrapMode wrapMode { get; set; } }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat format, bool mipChain) { }
        public void SetPixels32(Color32[] pixels) { }
        public void Apply() { }
    }

    public sealed class Material : Object
    {
        public Material(Shader shader) => this.shader = shader;
        public Shader shader { get; set; }
        public Texture mainTexture { get; set; }
        public int renderQueue { get; set; }
        public void SetFloat(string name, float value) { }
    }

    public sealed class Mesh : Object
    {
        internal int Vertices, Stride, Indices, Shown;
        public bool isReadable { get; set; } = true;
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
        public int subMeshCount { get; set; }
        public Bounds bounds { get; set; }
        public void MarkDynamic() { }
        public void SetIndexBufferParams(int count, IndexFormat format) => Indices = count;
        public void SetIndexBufferData<T>(T[] data, int dataStart, int meshStart, int count, MeshUpdateFlags flags) where T : struct => Fits(count <= Indices);
        public unsafe void SetVertexBufferData<T>(T[] data, int dataStart, int meshStart, int count, int stream, MeshUpdateFlags flags) where T : unmanaged => Fits(count <= Vertices && sizeof(T) == Stride);
        public void SetSubMesh(int index, SubMeshDescriptor part, MeshUpdateFlags flags) => Fits((Shown = part.indexCount) <= Indices);

        public void SetVertexBufferParams(int count, params VertexAttributeDescriptor[] attributes)
        {
            (Vertices, Stride) = (count, 0);
            Array.ForEach(attributes, attribute => Stride += attribute.Bytes);
        }

        private static void Fits(bool fits) => _ = fits ? 0 : throw new ArgumentException("it does not fit the mesh's buffers");
    }
}
