#nullable enable
using System;
using System.Text;

namespace Woundline
{
    /// <summary>A point or a direction, in the game's units, with y up.</summary>
    public readonly struct Vec2
    {
        internal readonly WlVec2 Raw;

        internal Vec2(WlVec2 raw) => Raw = raw;

        /// <summary>From its coordinates.</summary>
        public Vec2(float x, float y) => Raw = new WlVec2 { x = x, y = y };

        /// <summary>So that <c>(40, 8)</c> can stand for a point.</summary>
        public static implicit operator Vec2((float X, float Y) pair) => new Vec2(pair.X, pair.Y);

        /// <summary>Rightwards.</summary>
        public float X => Raw.x;

        /// <summary>Upwards.</summary>
        public float Y => Raw.y;
    }

    /// <summary>A rectangle of tiles.</summary>
    public readonly struct TileRect
    {
        internal readonly WlRect Raw;

        internal TileRect(WlRect raw) => Raw = raw;

        /// <summary>From its lower left tile and its size.</summary>
        public TileRect(int x, int y, int width, int height) => Raw = new WlRect { x = (uint)x, y = (uint)y, width = (uint)width, height = (uint)height };

        /// <summary>The leftmost column.</summary>
        public int X => (int)Raw.x;

        /// <summary>The lowest row.</summary>
        public int Y => (int)Raw.y;

        /// <summary>How many columns.</summary>
        public int Width => (int)Raw.width;

        /// <summary>How many rows.</summary>
        public int Height => (int)Raw.height;
    }

    /// <summary>The name of a body, part, material or the like, in lower case.</summary>
    public readonly unsafe struct Name
    {
        internal readonly WlName Raw;

        internal Name(WlName raw) => Raw = raw;

        /// <summary>Whether it is this text. It allocates nothing.</summary>
        public bool Is(string text)
        {
            Span<char> own = stackalloc char[36];
            return text.AsSpan().SequenceEqual(own.Slice(0, Decode(own)));
        }

        /// <summary>As a new string.</summary>
        public override string ToString()
        {
            Span<char> own = stackalloc char[36];
            return new string(own.Slice(0, Decode(own)));
        }

        private int Decode(Span<char> into)
        {
            WlName copy = Raw;
            var bytes = new ReadOnlySpan<byte>(copy.text, 36);
            fixed (char* chars = into)
            {
                return Encoding.UTF8.GetChars(copy.text, bytes.IndexOf((byte)0), chars, into.Length);
            }
        }
    }

    /// <summary>Who caused an explosion or a shot, and what it can hit. The default has no attacker, and hits every shape.</summary>
    public readonly struct Attack
    {
        internal readonly WlAttack Raw;

        internal Attack(WlAttack raw) => Raw = raw;

        /// <summary>The numbers are the game's own, and come back in every hit and wound. It hits shapes whose mask shares a bit with <paramref name="mask"/>.</summary>
        public Attack(ulong instigator, ulong tag = 0, uint mask = uint.MaxValue) => Raw = new WlAttack { instigator = instigator, tag = tag, spares = ~mask };
    }

    /// <summary>The cause of a hit or wound: the attacker, the attack, and the shard or bullet.</summary>
    public readonly struct Source
    {
        internal readonly WlSource Raw;

        internal Source(WlSource raw) => Raw = raw;

        /// <summary>What did it.</summary>
        public SourceKind Kind => Raw.kind;

        /// <summary>The attack's instigator.</summary>
        public ulong Instigator => Raw.instigator;

        /// <summary>The attack's tag.</summary>
        public ulong Tag => Raw.tag;

        /// <summary>The shard's id, or 0.</summary>
        public ulong Shard => Raw.shard;

        /// <summary>The number of the explosion or shot, or 0.</summary>
        public uint Burst => Raw.burst;

        /// <summary>The explosive or gun from the settings, if it was one.</summary>
        public Name Weapon => new Name(Raw.weapon);
    }

    /// <summary>An outline.</summary>
    public readonly struct Geometry
    {
        internal readonly WlGeometry Raw;

        internal Geometry(WlGeometry raw) => Raw = raw;

        private Geometry(GeometryKind kind, Vec2 a, Vec2 b, float radius, float angle) => Raw = new WlGeometry { kind = (uint)kind, a = a.Raw, b = b.Raw, radius = radius, angle = angle };

        /// <summary>A disc.</summary>
        public static Geometry Circle(Vec2 centre, float radius) => new Geometry(GeometryKind.Circle, centre, default, radius, 0);

        /// <summary>All that is within a radius of a segment.</summary>
        public static Geometry Capsule(Vec2 from, Vec2 to, float radius) => new Geometry(GeometryKind.Capsule, from, to, radius, 0);

        /// <summary>A rectangle.</summary>
        public static Geometry Box(Vec2 centre, Vec2 size, float angle = 0) => new Geometry(GeometryKind.Box, centre, size, 0, angle);

        /// <summary>Whether it is a circle, a capsule or a box.</summary>
        public GeometryKind Kind => (GeometryKind)Raw.kind;

        /// <summary>The centre, or one end.</summary>
        public Vec2 A => new Vec2(Raw.a);

        /// <summary>The other end, or the size.</summary>
        public Vec2 B => new Vec2(Raw.b);

        /// <summary>Of a circle or a capsule.</summary>
        public float Radius => Raw.radius;

        /// <summary>Of a box: anticlockwise, in radians.</summary>
        public float Angle => Raw.angle;
    }

    /// <summary>One cell of the grid. The default is air.</summary>
    public readonly struct TerrainTile
    {
        internal readonly WlTile Raw;

        internal TerrainTile(WlTile raw) => Raw = raw;

        /// <summary>Of a material, as <see cref="World.FindMaterial"/> gives it.</summary>
        public TerrainTile(int material, int damage = 0) => Raw = new WlTile { material = checked((ushort)material), damage = checked((ushort)damage) };

        /// <summary>The material's index in <see cref="World.Materials"/>.</summary>
        public int Material => Raw.material;

        /// <summary>The health that it has lost.</summary>
        public int Damage => Raw.damage;
    }

    /// <summary>An amount of one type of damage to one layer.</summary>
    public readonly struct Harm
    {
        internal readonly WlHarm Raw;

        internal Harm(WlHarm raw) => Raw = raw;

        /// <summary>Before susceptibility.</summary>
        public Harm(Layer layer, DamageType type, float amount) => Raw = new WlHarm { layer = (uint)layer, damage_type = (uint)type, amount = amount };
    }

    /// <summary>A gun: one from the settings, which a string can stand for, or one of the game's own.</summary>
    public readonly struct Weapon
    {
        internal readonly string? Preset;
        internal readonly WlWeapon Figures;

        /// <summary>Its power is <c>structureDamage × (1 + knockback / 10) × shotsPerFire</c>.</summary>
        public Weapon(float structureDamage, float knockback = 0, float shotsPerFire = 1, float muzzleReach = 1)
        {
            Preset = null;
            Figures = new WlWeapon { structure_damage = structureDamage, knockback = knockback, shots_per_fire = shotsPerFire, muzzle_reach = muzzleReach };
        }

        private Weapon(string preset) => (Preset, Figures) = (preset, default);

        /// <summary>The one with this name, such as "rifle".</summary>
        public static implicit operator Weapon(string preset) => new Weapon(preset ?? throw new ArgumentNullException(nameof(preset)));
    }
}
