#nullable enable
using System;

// These are structs because Unity rejects a field whose enum has 64 bits.
namespace Woundline
{
    /// <summary>The id of a body. Using it after the body is gone throws.</summary>
    public readonly struct BodyId : IEquatable<BodyId>
    {
        private readonly ulong bits;

        private BodyId(ulong bits) => this.bits = bits;

        /// <summary>The default value, which is never a valid id.</summary>
        public static BodyId None => default;

        /// <summary>As one number, to store or to send.</summary>
        public static explicit operator ulong(BodyId id) => id.bits;

        /// <summary>The id that this number stands for.</summary>
        public static explicit operator BodyId(ulong bits) => new BodyId(bits);

        /// <inheritdoc cref="Equals(BodyId)"/>
        public static bool operator ==(BodyId a, BodyId b) => a.bits == b.bits;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(BodyId a, BodyId b) => a.bits != b.bits;

        /// <summary>Whether they are the same.</summary>
        public bool Equals(BodyId other) => bits == other.bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is BodyId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"BodyId {bits:x}";
    }

    /// <summary>A part, which keeps its id when it is severed.</summary>
    public readonly struct PartId : IEquatable<PartId>
    {
        private readonly ulong bits;

        private PartId(ulong bits) => this.bits = bits;

        /// <summary>The default value, which is never a valid id.</summary>
        public static PartId None => default;

        /// <summary>As one number, to store or to send.</summary>
        public static explicit operator ulong(PartId id) => id.bits;

        /// <summary>The id that this number stands for.</summary>
        public static explicit operator PartId(ulong bits) => new PartId(bits);

        /// <inheritdoc cref="Equals(PartId)"/>
        public static bool operator ==(PartId a, PartId b) => a.bits == b.bits;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PartId a, PartId b) => a.bits != b.bits;

        /// <summary>Whether they are the same.</summary>
        public bool Equals(PartId other) => bits == other.bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PartId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"PartId {bits:x}";
    }

    /// <summary>A hit shape.</summary>
    public readonly struct ShapeId : IEquatable<ShapeId>
    {
        private readonly ulong bits;

        private ShapeId(ulong bits) => this.bits = bits;

        /// <summary>The default value, which is never a valid id.</summary>
        public static ShapeId None => default;

        /// <summary>As one number, to store or to send.</summary>
        public static explicit operator ulong(ShapeId id) => id.bits;

        /// <summary>The id that this number stands for.</summary>
        public static explicit operator ShapeId(ulong bits) => new ShapeId(bits);

        /// <inheritdoc cref="Equals(ShapeId)"/>
        public static bool operator ==(ShapeId a, ShapeId b) => a.bits == b.bits;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(ShapeId a, ShapeId b) => a.bits != b.bits;

        /// <summary>Whether they are the same.</summary>
        public bool Equals(ShapeId other) => bits == other.bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ShapeId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"ShapeId {bits:x}";
    }

    /// <summary>One connection to a server.</summary>
    public readonly struct ClientId : IEquatable<ClientId>
    {
        private readonly ulong bits;

        private ClientId(ulong bits) => this.bits = bits;

        /// <summary>The default value, which is never a valid id.</summary>
        public static ClientId None => default;

        /// <summary>As one number, to store or to send.</summary>
        public static explicit operator ulong(ClientId id) => id.bits;

        /// <summary>The id that this number stands for.</summary>
        public static explicit operator ClientId(ulong bits) => new ClientId(bits);

        /// <inheritdoc cref="Equals(ClientId)"/>
        public static bool operator ==(ClientId a, ClientId b) => a.bits == b.bits;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(ClientId a, ClientId b) => a.bits != b.bits;

        /// <summary>Whether they are the same.</summary>
        public bool Equals(ClientId other) => bits == other.bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ClientId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"ClientId {bits:x}";
    }

    /// <summary>One mesh in a level.</summary>
    public readonly struct MeshId : IEquatable<MeshId>
    {
        private readonly ulong bits;

        private MeshId(ulong bits) => this.bits = bits;

        /// <summary>The default value, which is never a valid id.</summary>
        public static MeshId None => default;

        /// <summary>As one number, to store or to send.</summary>
        public static explicit operator ulong(MeshId id) => id.bits;

        /// <summary>The id that this number stands for.</summary>
        public static explicit operator MeshId(ulong bits) => new MeshId(bits);

        /// <inheritdoc cref="Equals(MeshId)"/>
        public static bool operator ==(MeshId a, MeshId b) => a.bits == b.bits;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(MeshId a, MeshId b) => a.bits != b.bits;

        /// <summary>Whether they are the same.</summary>
        public bool Equals(MeshId other) => bits == other.bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is MeshId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"MeshId {bits:x}";
    }
}
