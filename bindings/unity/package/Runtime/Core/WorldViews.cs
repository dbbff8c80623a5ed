#nullable enable
namespace Woundline
{
    /// <summary>A world's clock, map and pools.</summary>
    public readonly struct WorldInfo
    {
        internal readonly WlWorldInfo Raw;

        internal WorldInfo(WlWorldInfo raw) => Raw = raw;

        /// <summary>How many ticks have begun.</summary>
        public ulong Tick => Raw.tick;

        /// <summary>Ticks a second.</summary>
        public double TickRate => Raw.tick_rate;

        /// <summary>How far time has come towards the next tick, from 0 to 1.</summary>
        public double TickFraction => Raw.tick_fraction;

        /// <summary>Of the map, in tiles; 0 without ballistics.</summary>
        public int Width => (int)Raw.width;

        /// <summary>The same, upwards.</summary>
        public int Height => (int)Raw.height;

        /// <summary>The map's lower left corner.</summary>
        public Vec2 Origin => new Vec2(Raw.origin);

        /// <summary>The side of a tile.</summary>
        public float TileSize => Raw.tile_size;

        /// <summary>How many tiles are solid.</summary>
        public int SolidTiles => (int)Raw.solid_tiles;

        /// <summary>Shards in flight.</summary>
        public int FlyingShards => (int)Raw.flying_shards;

        /// <summary>Shards that are stuck or lie on the ground.</summary>
        public int RestingShards => (int)Raw.resting_shards;

        /// <summary>Shards that have given way, or found the pool full, ever.</summary>
        public uint LostShards => Raw.lost_shards;
    }

    /// <summary>A colour in sRGB, with an alpha that is not premultiplied. It is laid out as Unity's <c>Color32</c>.</summary>
    public readonly struct Colour
    {
        internal readonly uint Raw;

        internal Colour(uint raw) => Raw = raw;

        /// <summary>From its channels.</summary>
        public Colour(byte r, byte g, byte b, byte a) => Raw = (uint)(r | g << 8 | b << 16 | a << 24);

        /// <summary>Red.</summary>
        public byte R => (byte)Raw;

        /// <summary>Green.</summary>
        public byte G => (byte)(Raw >> 8);

        /// <summary>Blue.</summary>
        public byte B => (byte)(Raw >> 16);

        /// <summary>Alpha.</summary>
        public byte A => (byte)(Raw >> 24);
    }

    /// <summary>What tiles can be made of.</summary>
    public readonly unsafe struct TileMaterial
    {
        internal readonly WlMaterial Raw;

        internal TileMaterial(WlMaterial raw) => Raw = raw;

        /// <summary>Its name in the settings.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>How the rules treat it.</summary>
        public MaterialKind Kind => Raw.kind;

        /// <summary>The damage that breaks a tile of it, or 0 if nothing does.</summary>
        public int Health => (int)Raw.health;

        /// <summary>The colour of its dust.</summary>
        public Colour Dust => new Colour(Raw.dust[0], Raw.dust[1], Raw.dust[2], Raw.dust[3]);
    }

    /// <summary>Where a ray or box first meets a solid tile.</summary>
    public readonly struct Cast
    {
        internal readonly WlCast Raw;

        internal Cast(WlCast raw) => Raw = raw;

        /// <summary>Whether it met one.</summary>
        public bool Hit => Raw.hit != 0;

        /// <summary>The share of the way that was free.</summary>
        public float Fraction => Raw.fraction;

        /// <summary>Where the ray ends, or the centre of the box stops.</summary>
        public Vec2 Point => new Vec2(Raw.point);

        /// <summary>Of the face; zero if the cast began inside the tile.</summary>
        public Vec2 Normal => new Vec2(Raw.normal);

        /// <summary>The tile's column.</summary>
        public int TileX => (int)Raw.tile_x;

        /// <summary>Its row.</summary>
        public int TileY => (int)Raw.tile_y;

        /// <summary>Its place among <see cref="World.Materials"/>.</summary>
        public int Material => (int)Raw.material;
    }

    /// <summary>One shard, as 40 bytes for an instance buffer.</summary>
    public readonly struct Shard
    {
        internal readonly WlShard Raw;

        internal Shard(WlShard raw) => Raw = raw;

        /// <summary>Where it is.</summary>
        public Vec2 Position => new Vec2(Raw.position);

        /// <summary>For drawing between ticks, and for streaks.</summary>
        public Vec2 Velocity => new Vec2(Raw.velocity);

        /// <summary>Its diameter.</summary>
        public float Size => Raw.size;

        /// <summary>In radians.</summary>
        public float Rotation => Raw.rotation;

        /// <summary>From 0 to 1.</summary>
        public float Heat => Raw.heat;

        /// <summary>From 1 to 0.</summary>
        public float Opacity => Raw.opacity;

        /// <summary>Its place among the settings' shard materials, in order of name.</summary>
        public int Material => (int)Raw.material;

        /// <summary>The same for its weight class.</summary>
        public int WeightClass => (int)Raw.weight_class;
    }

    /// <summary>One particle, as 32 bytes for an instance buffer.</summary>
    public readonly unsafe struct Particle
    {
        internal readonly WlParticle Raw;

        internal Particle(WlParticle raw) => Raw = raw;

        /// <summary>Its centre, or for a spark its head.</summary>
        public Vec2 Position => new Vec2(Raw.position);

        /// <summary>For drawing between ticks, and for stretching.</summary>
        public Vec2 Velocity => new Vec2(Raw.velocity);

        /// <summary>Its diameter, or for a spark its width.</summary>
        public float Size => Raw.size;

        /// <summary>A spark trails back by its velocity times this.</summary>
        public float StretchSeconds => Raw.stretch_s;

        /// <summary>In radians.</summary>
        public float Rotation => Raw.rotation;

        /// <summary>With its fade.</summary>
        public Colour Colour => new Colour(Raw.colour[0], Raw.colour[1], Raw.colour[2], Raw.colour[3]);
    }

    /// <summary>Something that happened. The C header says which members each kind sets; the others are zero.</summary>
    public readonly unsafe struct WorldEvent
    {
        internal readonly WlEvent Raw;

        internal WorldEvent(WlEvent raw) => Raw = raw;

        /// <summary>What happened. Skip kinds that you do not know.</summary>
        public EventKind Kind => Raw.kind;

        /// <summary>More about it.</summary>
        public EventFlags Flags => (EventFlags)Raw.flags;

        /// <summary>The tick in which it did.</summary>
        public ulong Tick => Raw.tick;

        /// <summary>The body that it befell, or that its part came from.</summary>
        public BodyId Body => (BodyId)Raw.body;

        /// <summary>The game's own number for that.</summary>
        public ulong BodyTag => Raw.body_tag;

        /// <summary>Its name.</summary>
        public Name BodyName => new Name(Raw.body_name);

        /// <summary>The part, which may be gone by now.</summary>
        public PartId Part => (PartId)Raw.part;

        /// <summary>Such as "arm_left".</summary>
        public Name PartName => new Name(Raw.part_name);

        /// <summary>The hit shape.</summary>
        public ShapeId Shape => (ShapeId)Raw.shape;

        /// <summary>The game's own number for that.</summary>
        public ulong ShapeTag => Raw.shape_tag;

        /// <summary>What did it, and who.</summary>
        public Source Source => new Source(Raw.source);

        /// <summary>Of the armour, the weapon or the shard's class.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>The damage, an explosion's range or a shot's power.</summary>
        public float Amount => Raw.amount;

        /// <summary>An explosion's shards.</summary>
        public int Count => (int)Raw.count;

        /// <summary>Of the shard.</summary>
        public float Heat => Raw.heat;

        /// <summary>Where it happened or began.</summary>
        public Vec2 Point => new Vec2(Raw.point);

        /// <summary>Where a shot ended.</summary>
        public Vec2 End => new Vec2(Raw.end);

        /// <summary>Of the shape, outwards.</summary>
        public Vec2 Normal => new Vec2(Raw.normal);

        /// <summary>Of the shard, bullet or blast.</summary>
        public Vec2 Direction => new Vec2(Raw.direction);

        /// <summary>The shard's momentum, if its class knocks down.</summary>
        public Vec2 Impulse => new Vec2(Raw.impulse);

        /// <summary>One tile or more.</summary>
        public TileRect Tiles => new TileRect(Raw.tiles);

        /// <summary>Of a death.</summary>
        public DeathCause Cause => Kind == EventKind.Died ? (DeathCause)Raw.detail : DeathCause.None;

        /// <summary>Of a wound that has opened.</summary>
        public WoundKind WoundKind => (WoundKind)Raw.detail;

        /// <summary>Of a damaged tile.</summary>
        public int Material => (int)Raw.detail;

        /// <summary>Of a fault. Read it while the event's span is valid.</summary>
        public string Message => NativeOwner.Decode(Raw.text);
    }
}
