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

        /// <summary>The map's width in tiles; 0 without ballistics.</summary>
        public int Width => (int)Raw.width;

        /// <summary>The map's height in tiles; 0 without ballistics.</summary>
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

        /// <summary>The total of shards that were evicted or refused because the pool was full.</summary>
        public uint LostShards => Raw.lost_shards;

        /// <summary>Projectiles in flight.</summary>
        public int FlyingProjectiles => (int)Raw.flying_projectiles;

        /// <summary>The most projectiles that there can be.</summary>
        public int ProjectileCapacity => (int)Raw.projectile_capacity;

        /// <summary>The total of projectiles that were refused because their pool was full.</summary>
        public ulong RefusedProjectiles => Raw.refused_projectiles;

        /// <summary>Thrown things that have yet to go off.</summary>
        public int Thrown => (int)Raw.thrown;

        /// <summary>The side of a tile in metres, for projectiles, thrown things and the thickness of cover.</summary>
        public float MetresPerTile => Raw.metres_per_tile;

        /// <summary>The simulated time.</summary>
        public double Seconds => Raw.seconds;

        /// <summary>The seed of all randomness.</summary>
        public ulong Seed => Raw.seed;

        /// <summary>The most time that one <see cref="World.Advance"/> makes up for after a stall.</summary>
        public double MaxCatchUpSeconds => Raw.max_catch_up_s;

        /// <summary>The total of ticks that were given up past that.</summary>
        public ulong SkippedTicks => Raw.skipped_ticks;

        /// <summary>The total of resting shards that made room for new ones.</summary>
        public ulong EvictedShards => Raw.evicted_shards;

        /// <summary>The total of new shards that found the pool full of flying ones.</summary>
        public ulong RefusedShards => Raw.refused_shards;

        /// <summary>Those of the resting shards that are in the face of a tile.</summary>
        public int StuckShards => (int)Raw.stuck_shards;

        /// <summary>The most shards that there can be.</summary>
        public int ShardCapacity => (int)Raw.shard_capacity;

        /// <summary>The ambient temperature, in degrees Celsius; 0 without ballistics.</summary>
        public float Temperature => Raw.temperature;

        /// <summary>Whether it is 3D. It then has no tiles; see <see cref="World.Level"/>.</summary>
        public bool Is3d => Raw.is_3d != 0;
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

    /// <summary>A named place of a map.</summary>
    public readonly struct Place
    {
        internal readonly WlPlace Raw;

        internal Place(WlPlace raw) => Raw = raw;

        /// <summary>Several places may share it.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>Where it is.</summary>
        public Vec2 Point => new Vec2(Raw.point);

        /// <summary>As <see cref="Point"/>, in a 3D world.</summary>
        public Vec3 Point3d => new Vec3(Raw.point, Raw.point_z);
    }

    /// <summary>Where a ray or box first meets a solid tile.</summary>
    public readonly struct Cast
    {
        internal readonly WlCast Raw;

        internal Cast(WlCast raw) => Raw = raw;

        /// <summary>Whether it hit a solid tile.</summary>
        public bool Hit => Raw.hit != 0;

        /// <summary>How far it got before the hit, from 0 to 1.</summary>
        public float Fraction => Raw.fraction;

        /// <summary>Where the ray ends, or the centre of the box stops.</summary>
        public Vec2 Point => new Vec2(Raw.point);

        /// <summary>The normal of the face that was hit; zero if the cast began inside the tile.</summary>
        public Vec2 Normal => new Vec2(Raw.normal);

        /// <summary>The tile's column.</summary>
        public int TileX => (int)Raw.tile_x;

        /// <summary>Its row.</summary>
        public int TileY => (int)Raw.tile_y;

        /// <summary>The material's index in <see cref="World.Materials"/>.</summary>
        public int Material => (int)Raw.material;
    }

    /// <summary>Where a ray or a moving outline first meets a hit shape.</summary>
    public readonly struct ShapeHit
    {
        internal readonly WlShapeHit Raw;

        internal ShapeHit(WlShapeHit raw) => Raw = raw;

        /// <summary>Whether it met one.</summary>
        public bool Hit => Raw.shape != 0;

        /// <summary>The shape.</summary>
        public ShapeId Shape => (ShapeId)Raw.shape;

        /// <summary>The part that the shape stands for, unless the shape is the game's own.</summary>
        public PartId Part => (PartId)Raw.part;

        /// <summary>The body that the part is in or came from.</summary>
        public BodyId Body => (BodyId)Raw.body;

        /// <summary>The share of the way that it had gone, from 0 to 1.</summary>
        public float Fraction => Raw.fraction;

        /// <summary>Where, on the shape.</summary>
        public Vec2 Point => new Vec2(Raw.point);

        /// <summary>The shape's outward normal there.</summary>
        public Vec2 Normal => new Vec2(Raw.normal);

        /// <summary>As <see cref="Point"/>, in a 3D world.</summary>
        public Vec3 Point3d => new Vec3(Raw.point, Raw.point_z);

        /// <summary>As <see cref="Normal"/>, in a 3D world.</summary>
        public Vec3 Normal3d => new Vec3(Raw.normal, Raw.normal_z);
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

        /// <summary>The index of its material among the settings' shard materials, sorted by name.</summary>
        public int Material => (int)Raw.material;

        /// <summary>The index of its weight class, also sorted by name.</summary>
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

        /// <summary>Its colour, with its fade in the alpha.</summary>
        public Colour Colour => new Colour(Raw.colour[0], Raw.colour[1], Raw.colour[2], Raw.colour[3]);
    }

    /// <summary>Something that happened. The C header says which members each kind sets; the others are zero.</summary>
    public readonly unsafe partial struct WorldEvent
    {
        internal readonly WlEvent Raw;

        internal WorldEvent(WlEvent raw) => Raw = raw;

        /// <summary>What happened. Skip kinds that you do not know.</summary>
        public EventKind Kind => Raw.kind;

        /// <summary>The flags that its kind sets.</summary>
        public EventFlags Flags => (EventFlags)Raw.flags;

        /// <summary>The tick in which it happened.</summary>
        public ulong Tick => Raw.tick;

        /// <summary>The body that it happened to, or that its part came from.</summary>
        public BodyId Body => (BodyId)Raw.body;

        /// <summary>The game's own number for that body.</summary>
        public ulong BodyTag => Raw.body_tag;

        /// <summary>Its name.</summary>
        public Name BodyName => new Name(Raw.body_name);

        /// <summary>The part, which may be gone by now.</summary>
        public PartId Part => (PartId)Raw.part;

        /// <summary>Such as "arm_left".</summary>
        public Name PartName => new Name(Raw.part_name);

        /// <summary>The name of the armour, the weapon or the shard's class.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>The damage, an explosion's range or a shot's power.</summary>
        public float Amount => Raw.amount;

        /// <summary>An explosion's shards.</summary>
        public int Count => (int)Raw.count;

        /// <summary>The cause, if the event is a death.</summary>
        public DeathCause Cause => Kind == EventKind.Died ? (DeathCause)Raw.detail : DeathCause.None;

        /// <summary>The kind of wound, if the event is one that has opened or was refused.</summary>
        public WoundKind WoundKind => (WoundKind)Raw.detail;

        /// <summary>The material's index, if the event is an impact or damage to a tile, a voxel or a triangle.</summary>
        public int Material => (int)Raw.detail;

        /// <summary>The message of a fault. Read it while the event's span is valid.</summary>
        public string Message => NativeOwner.Decode(Raw.text);
    }
}
