#nullable enable
namespace Woundline
{
    /// <summary>
    /// How an explosive is thrown. For its first second it passes through the thrower's body, or else a group of shapes. A fuse of 0
    /// keeps that of the settings.
    /// </summary>
    public readonly struct Launch
    {
        internal readonly WlThrow Raw;

        private Launch(WlThrow raw, float fuseSeconds, BodyId thrower, ulong skipGroup)
        {
            (raw.fuse_s, raw.thrower, raw.skip_group) = (fuseSeconds, (ulong)thrower, skipGroup);
            Raw = raw;
        }

        /// <summary>With a velocity, in the game's units a second.</summary>
        public static Launch WithVelocity(Vec2 velocity, float fuseSeconds = 0, BodyId thrower = default, ulong skipGroup = 0) =>
            new Launch(new WlThrow { velocity = velocity.Raw }, fuseSeconds, thrower, skipGroup);

        /// <summary>In the arc that passes through a point with the least speed.</summary>
        public static Launch At(Vec2 target, float fuseSeconds = 0, BodyId thrower = default, ulong skipGroup = 0) =>
            new Launch(new WlThrow { flags = (uint)ThrowFlags.AtTarget, target = target.Raw }, fuseSeconds, thrower, skipGroup);
    }

    /// <summary>What came of firing a cartridge.</summary>
    public readonly struct Fired
    {
        internal readonly WlFired Raw;

        internal Fired(WlFired raw) => Raw = raw;

        /// <summary>The number of the shot, as in the source of each of its events.</summary>
        public uint Burst => Raw.burst;

        /// <summary>The projectiles that took off.</summary>
        public int Projectiles => (int)Raw.projectiles;

        /// <summary>The projectiles that did not, because their pool was full.</summary>
        public int Refused => (int)Raw.refused;
    }

    /// <summary>One projectile in flight.</summary>
    public readonly struct Projectile
    {
        internal readonly WlProjectile Raw;

        internal Projectile(WlProjectile raw) => Raw = raw;

        /// <summary>What fired it, and who. Its shard is the projectile's id.</summary>
        public Source Source => new Source(Raw.source);

        /// <summary>Where it is.</summary>
        public Vec2 Position => new Vec2(Raw.position);

        /// <summary>In the game's units a second.</summary>
        public Vec2 Velocity => new Vec2(Raw.velocity);

        /// <summary>Its speed over the ground.</summary>
        public float SpeedMps => Raw.speed_mps;

        /// <summary>Its cartridge.</summary>
        public Name Cartridge => new Name(Raw.cartridge);

        /// <summary>As <see cref="Position"/>, in a 3D world.</summary>
        public Vec3 Position3d => new Vec3(Raw.position, Raw.position_z);

        /// <summary>As <see cref="Velocity"/>, in a 3D world.</summary>
        public Vec3 Velocity3d => new Vec3(Raw.velocity, Raw.velocity_z);
    }

    /// <summary>An explosive that has been thrown, and has yet to go off.</summary>
    public readonly struct Thrown
    {
        internal readonly WlThrown Raw;

        internal Thrown(WlThrown raw) => Raw = raw;

        /// <summary>Its kind, as the weapon, who threw it, and the number that its explosion will have.</summary>
        public Source Source => new Source(Raw.source);

        /// <summary>Where it is.</summary>
        public Vec2 Position => new Vec2(Raw.position);

        /// <summary>In the game's units a second.</summary>
        public Vec2 Velocity => new Vec2(Raw.velocity);

        /// <summary>The time until it goes off.</summary>
        public float FuseSeconds => Raw.fuse_s;

        /// <summary>As <see cref="Position"/>, in a 3D world.</summary>
        public Vec3 Position3d => new Vec3(Raw.position, Raw.position_z);

        /// <summary>As <see cref="Velocity"/>, in a 3D world.</summary>
        public Vec3 Velocity3d => new Vec3(Raw.velocity, Raw.velocity_z);
    }

    /// <summary>One straight stretch of a bullet's path, as 32 bytes for an instance buffer.</summary>
    public readonly struct Tracer
    {
        internal readonly WlTracer Raw;

        internal Tracer(WlTracer raw) => Raw = raw;

        /// <summary>Where the stretch began.</summary>
        public Vec2 From => new Vec2(Raw.from);

        /// <summary>Where it ended.</summary>
        public Vec2 To => new Vec2(Raw.to);

        /// <summary>The bullet's speed at its start.</summary>
        public float SpeedMps => Raw.speed_mps;

        /// <summary>The bullet's diameter.</summary>
        public float CalibreMm => Raw.calibre_mm;

        /// <summary>The number of its shot, as in its source.</summary>
        public uint Burst => Raw.burst;

        /// <summary>Which of the shot's pellets it is, from 0.</summary>
        public int Pellet => (int)Raw.pellet;
    }
}
