#nullable enable
namespace Woundline
{
    /// <summary>A rotation, as a quaternion. The default is none.</summary>
    public readonly struct Quat
    {
        internal readonly WlQuat Raw;

        internal Quat(WlQuat raw) => Raw = raw;

        /// <summary>From its components.</summary>
        public Quat(float x, float y, float z, float w) => Raw = new WlQuat { x = x, y = y, z = z, w = w };

        /// <summary>The axis's x, times the sine of half the angle.</summary>
        public float X => Raw.x;

        /// <summary>The axis's y, times the sine of half the angle.</summary>
        public float Y => Raw.y;

        /// <summary>The axis's z, times the sine of half the angle.</summary>
        public float Z => Raw.z;

        /// <summary>The cosine of half the angle.</summary>
        public float W => Raw.w;
    }

    /// <summary>The form of a hit shape in a 3D world, in metres.</summary>
    public readonly struct Geometry3d
    {
        internal readonly WlGeometry3d Raw;

        internal Geometry3d(WlGeometry3d raw) => Raw = raw;

        /// <summary>A ball.</summary>
        public static Geometry3d Sphere(Vec3 centre, float radius) =>
            new Geometry3d(new WlGeometry3d { kind = (uint)Geometry3dKind.Sphere, a = centre.Raw, radius = radius });

        /// <summary>All that is within a radius of a segment.</summary>
        public static Geometry3d Capsule(Vec3 from, Vec3 to, float radius) =>
            new Geometry3d(new WlGeometry3d { kind = (uint)Geometry3dKind.Capsule, a = from.Raw, b = to.Raw, radius = radius });

        /// <summary>A box.</summary>
        public static Geometry3d Box(Vec3 centre, Vec3 size, Quat rotation = default) =>
            new Geometry3d(new WlGeometry3d { kind = (uint)Geometry3dKind.Box, a = centre.Raw, b = size.Raw, rotation = rotation.Raw });

        /// <summary>An ellipsoid that is swept by <paramref name="half"/> each way, and then turned. A body's parts have this form.</summary>
        public static Geometry3d SweptEllipsoid(Vec3 centre, Vec3 half, Vec3 radii, Quat rotation = default) =>
            new Geometry3d(new WlGeometry3d { kind = (uint)Geometry3dKind.SweptEllipsoid, a = centre.Raw, b = half.Raw, radii = radii.Raw, rotation = rotation.Raw });

        /// <summary>Which form it is.</summary>
        public Geometry3dKind Kind => (Geometry3dKind)Raw.kind;

        /// <summary>The centre, or one end.</summary>
        public Vec3 A => new Vec3(Raw.a);

        /// <summary>The other end, the size, or half of the sweep.</summary>
        public Vec3 B => new Vec3(Raw.b);

        /// <summary>Of a sphere or a capsule.</summary>
        public float Radius => Raw.radius;

        /// <summary>Of a swept ellipsoid.</summary>
        public Vec3 Radii => new Vec3(Raw.radii);

        /// <summary>Of a box or a swept ellipsoid.</summary>
        public Quat Rotation => new Quat(Raw.rotation);
    }

    /// <summary>Where one part is, for <see cref="Bodies.PoseBody3d"/>.</summary>
    public readonly struct PartPose3d
    {
        internal readonly WlPartPose3d Raw;

        /// <summary>
        /// The centre is the middle of the part's solid, measured from its body's feet along the world's axes. The rotation is from how it
        /// is in a creature that stands at rest, looking towards -z.
        /// </summary>
        public PartPose3d(PartId part, Vec3 centre, Quat rotation = default) => Raw = new WlPartPose3d { part = (ulong)part, centre = centre.Raw, rotation = rotation.Raw };
    }

    /// <summary>A <see cref="Launch"/> in a 3D world.</summary>
    public readonly struct Launch3d
    {
        internal readonly Launch Options;
        internal readonly Vec3 Way;

        private Launch3d(Launch options, Vec3 way) => (Options, Way) = (options, way);

        /// <summary>With a velocity, in metres a second.</summary>
        public static Launch3d WithVelocity(Vec3 velocity, float fuseSeconds = 0, BodyId thrower = default, ulong skipGroup = 0) =>
            new Launch3d(Launch.WithVelocity(default, fuseSeconds, thrower, skipGroup), velocity);

        /// <summary>In the arc that passes through a point with the least speed.</summary>
        public static Launch3d At(Vec3 target, float fuseSeconds = 0, BodyId thrower = default, ulong skipGroup = 0) =>
            new Launch3d(Launch.At(default, fuseSeconds, thrower, skipGroup), target);
    }

    /// <summary>A <see cref="ShardDef"/> of a 3D world.</summary>
    public readonly struct ShardDef3d
    {
        internal readonly ShardDef Def;
        internal readonly float PositionZ;
        internal readonly float VelocityZ;

        /// <summary>Of a weight class such as "medium". Unless they are given, it is of metal, and has its class's heat and damage.</summary>
        public ShardDef3d(string weightClass, Vec3 position, Vec3 velocity, string? material = null, float? heat = null, float damageShare = 1)
        {
            Def = new ShardDef(weightClass, (position.X, position.Y), (velocity.X, velocity.Y), material, heat, damageShare);
            (PositionZ, VelocityZ) = (position.Z, velocity.Z);
        }
    }

    /// <summary>A <see cref="Shard"/> of a 3D world, as 48 bytes for an instance buffer.</summary>
    public readonly struct Shard3d
    {
        internal readonly WlShard3d Raw;

        internal Shard3d(WlShard3d raw) => Raw = raw;

        /// <summary>Where it is.</summary>
        public Vec3 Position => new Vec3(Raw.position);

        /// <summary>For drawing between ticks, and for streaks.</summary>
        public Vec3 Velocity => new Vec3(Raw.velocity);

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

    /// <summary>A <see cref="Particle"/> of a 3D world, as 40 bytes for an instance buffer.</summary>
    public readonly unsafe struct Particle3d
    {
        internal readonly WlParticle3d Raw;

        internal Particle3d(WlParticle3d raw) => Raw = raw;

        /// <summary>Its centre, or for a spark its head.</summary>
        public Vec3 Position => new Vec3(Raw.position);

        /// <summary>For drawing between ticks, and for stretching.</summary>
        public Vec3 Velocity => new Vec3(Raw.velocity);

        /// <summary>Its diameter, or for a spark its width.</summary>
        public float Size => Raw.size;

        /// <summary>A spark trails back by its velocity times this.</summary>
        public float StretchSeconds => Raw.stretch_s;

        /// <summary>In radians.</summary>
        public float Rotation => Raw.rotation;

        /// <summary>Its colour, with its fade in the alpha.</summary>
        public Colour Colour => new Colour(Raw.colour[0], Raw.colour[1], Raw.colour[2], Raw.colour[3]);
    }

    /// <summary>A <see cref="Tracer"/> of a 3D world, as 40 bytes for an instance buffer.</summary>
    public readonly struct Tracer3d
    {
        internal readonly WlTracer3d Raw;

        internal Tracer3d(WlTracer3d raw) => Raw = raw;

        /// <summary>Where the stretch began.</summary>
        public Vec3 From => new Vec3(Raw.from);

        /// <summary>Where it ended.</summary>
        public Vec3 To => new Vec3(Raw.to);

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
