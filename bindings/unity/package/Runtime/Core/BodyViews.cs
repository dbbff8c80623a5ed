#nullable enable
namespace Woundline
{
    /// <summary>A body at one moment.</summary>
    public readonly struct Vitals
    {
        internal readonly WlVitals Raw;

        internal Vitals(WlVitals raw) => Raw = raw;

        /// <summary>Its name.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>The game's own number for it.</summary>
        public ulong Tag => Raw.tag;

        /// <summary>Whether it lives.</summary>
        public bool Alive => (Raw.flags & (uint)BodyFlags.Alive) != 0;

        /// <summary>Whether it can act.</summary>
        public bool Conscious => (Raw.flags & (uint)BodyFlags.Conscious) != 0;

        /// <summary>Those and more.</summary>
        public BodyFlags Flags => (BodyFlags)Raw.flags;

        /// <summary>What it died of.</summary>
        public DeathCause Death => Raw.death;

        /// <summary>Where it is, if it is in a world.</summary>
        public Vec2 Feet => new Vec2(Raw.feet);

        /// <summary>The blood that it holds.</summary>
        public double BloodMl => Raw.blood_ml;

        /// <summary>The blood that it has spilled.</summary>
        public double BloodLostMl => Raw.blood_lost_ml;

        /// <summary>The blood that it is losing.</summary>
        public double BleedingMlPerMinute => Raw.bleeding_ml_per_min;

        /// <summary>Beats a minute.</summary>
        public double HeartRate => Raw.heart_rate;

        /// <summary>In mmHg; 0 without a physiology, as are the next three.</summary>
        public double MeanPressure => Raw.mean_pressure;

        /// <summary>Breaths a minute.</summary>
        public double BreathRate => Raw.breath_rate;

        /// <summary>As a percentage.</summary>
        public double Saturation => Raw.saturation;

        /// <summary>From 0 to 1.</summary>
        public double Pain => Raw.pain;

        /// <summary>On all its attached parts.</summary>
        public float Damage => Raw.damage;

        /// <summary>From 0 to 1, by the state of its feet and legs.</summary>
        public float WalkingSpeed => Raw.walking_speed;

        /// <summary>The same for its hands and arms.</summary>
        public float Grip => Raw.grip;

        /// <summary>The same for its eyes.</summary>
        public float Sight => Raw.sight;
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

        /// <summary>On all its layers.</summary>
        public float Damage => Raw.damage;

        /// <summary>The damage at which it is destroyed.</summary>
        public float DestroyedAt => Raw.destroyed_at;

        /// <summary>How long it can go on without oxygen.</summary>
        public double ReserveSeconds => Raw.reserve_s;

        /// <summary>Where it is, if it has a shape and is in a world.</summary>
        public Geometry Geometry => new Geometry(Raw.geometry);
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

        /// <summary>What it loses now.</summary>
        public double BleedingMlPerMinute => Raw.bleeding_ml_per_min;

        /// <summary>What it has lost.</summary>
        public double LostMl => Raw.lost_ml;

        /// <summary>Whether it is bandaged or splinted.</summary>
        public bool Dressed => Raw.dressed != 0;

        /// <summary>For a stump, the part that is missing.</summary>
        public Name StumpOf => new Name(Raw.stump_of);

        /// <summary>What did it, and who.</summary>
        public Source Source => new Source(Raw.source);
    }

    /// <summary>What becomes of a body if nothing more is done to it.</summary>
    public readonly struct Forecast
    {
        internal readonly WlForecast Raw;

        internal Forecast(WlForecast raw) => Raw = raw;

        /// <summary>Until it is not conscious, if that is within the horizon.</summary>
        public double? CollapseSeconds => Raw.collapse_s < 0 ? (double?)null : Raw.collapse_s;

        /// <summary>The same until it dies.</summary>
        public double? DeathSeconds => Raw.death_s < 0 ? (double?)null : Raw.death_s;

        /// <summary>What it dies of.</summary>
        public DeathCause Cause => Raw.cause;
    }

    /// <summary>One attacker's part in a death.</summary>
    public readonly struct Blame
    {
        internal readonly WlBlame Raw;

        internal Blame(WlBlame raw) => Raw = raw;

        /// <summary>The game's own number for them.</summary>
        public ulong Instigator => Raw.instigator;

        /// <summary>From 0 to 1.</summary>
        public double Share => Raw.share;

        /// <summary>The blood that their wounds let out.</summary>
        public double LostMl => Raw.lost_ml;
    }
}
