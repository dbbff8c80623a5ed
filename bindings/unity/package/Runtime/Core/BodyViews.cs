#nullable enable
namespace Woundline
{
    /// <summary>A body at one moment.</summary>
    public readonly partial struct Vitals
    {
        internal readonly WlVitals Raw;

        internal Vitals(WlVitals raw) => Raw = raw;

        /// <summary>Whether it lives.</summary>
        public bool Alive => (Raw.flags & (uint)BodyFlags.Alive) != 0;

        /// <summary>Whether it is awake.</summary>
        public bool Conscious => (Raw.flags & (uint)BodyFlags.Conscious) != 0;

        /// <summary>Whether it cannot act: it is dead, unconscious, cut off from its brain, or paralysed from the neck.</summary>
        public bool Downed => (Raw.flags & (uint)BodyFlags.Downed) != 0;

        /// <summary>All of its flags, including those that have no property here.</summary>
        public BodyFlags Flags => (BodyFlags)Raw.flags;

        /// <summary>Where its feet are, if it is in a world.</summary>
        public Vec2 Feet => new Vec2(Raw.feet);

        /// <summary>As <see cref="Feet"/>, in a 3D world.</summary>
        public Vec3 Feet3d => new Vec3(Raw.feet, Raw.feet_z);
    }

    /// <summary>A part at one moment.</summary>
    public readonly struct Part
    {
        internal readonly WlPart Raw;

        internal Part(WlPart raw) => Raw = raw;

        /// <summary>Its id.</summary>
        public PartId Id => (PartId)Raw.id;

        /// <summary>The part that it is on or in.</summary>
        public PartId Parent => (PartId)Raw.parent;

        /// <summary>The body that it is in or came from.</summary>
        public BodyId Body => (BodyId)Raw.body;

        /// <summary>Such as "arm_left".</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>Its state.</summary>
        public PartFlags Flags => (PartFlags)Raw.flags;

        /// <summary>The damage on all its layers.</summary>
        public float Damage => Raw.damage;

        /// <summary>The damage at which it is destroyed.</summary>
        public float DestroyedAt => Raw.destroyed_at;

        /// <summary>How long it can go on without oxygen.</summary>
        public double ReserveSeconds => Raw.reserve_s;

        /// <summary>Where it is, if it has a shape and is in a world.</summary>
        public Geometry Geometry => new Geometry(Raw.geometry);

        /// <summary>As <see cref="Geometry"/>, in a 3D world.</summary>
        public Geometry3d Geometry3d => new Geometry3d(Raw.geometry_3d);

        /// <summary>The armour on it, such as "vest", or the empty name.</summary>
        public Name Armour => new Name(Raw.armour);

        /// <summary>The damage that its armour can still absorb.</summary>
        public float ArmourDurability => Raw.armour_durability;

        /// <summary>The game's own number for it.</summary>
        public ulong Tag => Raw.tag;

        /// <summary>The hit shape that stands for it, if it has one. A client has none.</summary>
        public ShapeId Shape => (ShapeId)Raw.shape;

        /// <summary>Its beats a minute, if it is a heart.</summary>
        public double? HeartRate => (Flags & PartFlags.Heart) != 0 ? Raw.heart_rate : (double?)null;
    }

    /// <summary>A wound at one moment.</summary>
    public readonly struct Wound
    {
        internal readonly WlWound Raw;

        internal Wound(WlWound raw) => Raw = raw;

        /// <summary>Its kind.</summary>
        public WoundKind Kind => (WoundKind)Raw.kind;

        /// <summary>In points of damage.</summary>
        public float Size => Raw.size;

        /// <summary>The rate at which it bleeds now.</summary>
        public double BleedingMlPerMinute => Raw.bleeding_ml_per_min;

        /// <summary>The blood that it has let out so far.</summary>
        public double LostMl => Raw.lost_ml;

        /// <summary>Whether it is bandaged or splinted.</summary>
        public bool Dressed => Raw.dressed != 0;

        /// <summary>For a stump, the part that is missing.</summary>
        public Name StumpOf => new Name(Raw.stump_of);

        /// <summary>What did it, and who.</summary>
        public Source Source => new Source(Raw.source);

        /// <summary>Where a track made it, for a decal. Of wounds that have merged, it is the first one's.</summary>
        public Vec3? Place => (Raw.flags & (uint)WoundFlags.Placed) != 0 ? new Vec3(Raw.place) : (Vec3?)null;

        /// <summary>Whether a track came out there.</summary>
        public bool Exit => (Raw.flags & (uint)WoundFlags.Exit) != 0;

        /// <summary>The structure that it is in, such as "liver", or the empty name.</summary>
        public Name Structure => new Name(Raw.structure);

        /// <summary>Whether it is a stump with a tourniquet of its own.</summary>
        public bool Tied => (Raw.flags & (uint)WoundFlags.Tied) != 0;

        /// <summary>The part that it was opened on.</summary>
        public Name PartName => new Name(Raw.part_name);

        /// <summary>How many wounds have merged into this one.</summary>
        public int Count => (int)Raw.count;

        /// <summary>The simulated time at which it was opened.</summary>
        public double OpenedSeconds => Raw.opened_s;
    }

    /// <summary>What happens to a body if nothing more is done to it.</summary>
    public readonly struct Forecast
    {
        internal readonly WlForecast Raw;

        internal Forecast(WlForecast raw) => Raw = raw;

        /// <summary>The time until it is unconscious, or null if that is past the horizon.</summary>
        public double? CollapseSeconds => Raw.collapse_s < 0 ? (double?)null : Raw.collapse_s;

        /// <summary>The time until it dies, or null if that is past the horizon.</summary>
        public double? DeathSeconds => Raw.death_s < 0 ? (double?)null : Raw.death_s;

        /// <summary>What it dies of.</summary>
        public DeathCause Cause => Raw.cause;

        /// <summary>How far each time may be from the real body's.</summary>
        public double ToleranceSeconds => Raw.tolerance_s;
    }

    /// <summary>One attacker's share of the blame for a death.</summary>
    public readonly struct Blame
    {
        internal readonly WlBlame Raw;

        internal Blame(WlBlame raw) => Raw = raw;

        /// <summary>The game's own number for the attacker.</summary>
        public ulong Instigator => Raw.instigator;

        /// <summary>From 0 to 1.</summary>
        public double Share => Raw.share;

        /// <summary>The blood that their wounds let out.</summary>
        public double LostMl => Raw.lost_ml;
    }

    /// <summary>The damage of all types on one layer of a part.</summary>
    public readonly struct LayerDamage
    {
        internal readonly WlLayerDamage Raw;

        internal LayerDamage(WlLayerDamage raw) => Raw = raw;

        /// <summary>The layer.</summary>
        public Layer Layer => (Layer)Raw.layer;

        /// <summary>In points.</summary>
        public float Damage => Raw.damage;
    }

    /// <summary>The bodies' clock and pools.</summary>
    public readonly struct BodiesInfo
    {
        internal readonly WlBodiesInfo Raw;

        internal BodiesInfo(WlBodiesInfo raw) => Raw = raw;

        /// <summary>How many parts there are, attached and loose.</summary>
        public int Parts => (int)Raw.parts;

        /// <summary>How many metabolic ticks have run.</summary>
        public ulong Tick => Raw.tick;

        /// <summary>Metabolic ticks a second.</summary>
        public double MetabolicRate => Raw.metabolic_rate;

        /// <summary>The total of ticks that were given up after stalls: a pool's own, or else its world's.</summary>
        public ulong SkippedTicks => Raw.skipped_ticks;

        /// <summary>The total of wounds that were dropped, for lack of both room and a wound to merge into.</summary>
        public ulong RefusedWounds => Raw.refused_wounds;

        /// <summary>The wounds on parts, and those that are kept for autopsies.</summary>
        public int Wounds => (int)Raw.wounds;

        /// <summary>The most bodies that there can be.</summary>
        public int BodyCapacity => (int)Raw.body_capacity;

        /// <summary>The most parts.</summary>
        public int PartCapacity => (int)Raw.part_capacity;

        /// <summary>The most wounds.</summary>
        public int WoundCapacity => (int)Raw.wound_capacity;
    }
}
