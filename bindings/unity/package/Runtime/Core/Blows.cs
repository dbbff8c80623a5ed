#nullable enable
using System;

namespace Woundline
{
    /// <summary>
    /// A point or a direction, in metres, with right-handed axes. In a member whose name ends in <c>3d</c> it is in the world. Elsewhere it
    /// is in a part's frame, which is that of its creature standing at rest, measured from the point between the feet.
    /// </summary>
    public readonly struct Vec3
    {
        internal readonly WlVec3 Raw;

        internal Vec3(WlVec3 raw) => Raw = raw;

        internal Vec3(WlVec2 xy, float z) => Raw = new WlVec3 { x = xy.x, y = xy.y, z = z };

        /// <summary>From its coordinates.</summary>
        public Vec3(float x, float y, float z) => Raw = new WlVec3 { x = x, y = y, z = z };

        /// <summary>So that <c>(0, 1.3f, 0)</c> can stand for a point.</summary>
        public static implicit operator Vec3((float X, float Y, float Z) triple) => new Vec3(triple.X, triple.Y, triple.Z);

        /// <summary>In a part's frame, to the creature's right.</summary>
        public float X => Raw.x;

        /// <summary>Upwards.</summary>
        public float Y => Raw.y;

        /// <summary>In a part's frame, behind the creature.</summary>
        public float Z => Raw.z;
    }

    /// <summary>One blow: one from the settings, which a string can stand for, or one of the game's own.</summary>
    public readonly struct Blow
    {
        internal readonly WlBlow Figures;
        internal readonly string? Preset;
        internal readonly string? WeaponName;

        /// <summary>A blow that spends so many points of damage over a depth of flesh. A point stands for 50 J.</summary>
        public Blow(BlowKind kind, float points, float depthM, float widthMm = 0)
            : this(new WlBlow { kind = (uint)kind, points = points, depth_m = depthM, width_mm = widthMm }, null, null)
        {
        }

        private Blow(WlBlow figures, string? preset, string? weapon) => (Figures, Preset, WeaponName) = (figures, preset, weapon);

        /// <inheritdoc cref="Named"/>
        public static implicit operator Blow(string preset) => Named(preset);

        /// <summary>The one with this name, such as "knife". A world also has one for each of its weapons and cartridges, such as "rifle_762".</summary>
        public static Blow Named(string preset) => new Blow(default(WlBlow), preset ?? throw new ArgumentNullException(nameof(preset)), null);

        /// <summary>A bullet, at the speed at which it arrives.</summary>
        public static Blow Bullet(float massG, float calibreMm, float speedMps) => Physical(BlowKind.Bullet, massG, calibreMm, speedMps);

        /// <summary>A fragment, at the speed at which it arrives.</summary>
        public static Blow Fragment(float massG, float widthMm, float speedMps) => Physical(BlowKind.Fragment, massG, widthMm, speedMps);

        /// <summary>The ground, to a body of this mass. A person who lands on both feet takes half on each, from <see cref="Side.Below"/>.</summary>
        public static Blow Fall(float massKg, float speedMps) => Physical(BlowKind.Fall, massKg * 1000, 0, speedMps);

        /// <summary>Pressure on one part. A charge that almost touches the part does far more, and a distance of 0 means that it is not near.</summary>
        public static Blow Blast(float points, float distanceM = 0) => new Blow(new WlBlow { kind = (uint)BlowKind.Blast, points = points, distance_m = distanceM }, null, null);

        /// <summary>The same blow with a heat from 0 to 1. A hot blow also burns.</summary>
        public Blow WithHeat(float heat)
        {
            WlBlow figures = Figures;
            figures.heat = heat;
            return new Blow(figures, Preset, WeaponName);
        }

        /// <summary>The same bullet, which turns sideways after this much flesh and so loses its energy faster.</summary>
        public Blow TumblingAfter(float depthM)
        {
            WlBlow figures = Figures;
            figures.tumbles_after_m = depthM;
            return new Blow(figures, Preset, WeaponName);
        }

        /// <summary>The same blow with a weapon's name, for events and the autopsy.</summary>
        public Blow WithWeapon(string weapon) => new Blow(Figures, Preset, weapon);

        private static Blow Physical(BlowKind kind, float massG, float widthMm, float speedMps) =>
            new Blow(new WlBlow { kind = (uint)kind, mass_g = massG, width_mm = widthMm, speed_mps = speedMps }, null, null);
    }

    /// <summary>Where a blow meets a part. A <see cref="Side"/> can stand for one, and the default is from the front.</summary>
    public readonly struct Aim
    {
        internal readonly WlAim Figures;
        internal readonly string? Structure;

        private Aim(WlAim figures, string? structure) => (Figures, Structure) = (figures, structure);

        /// <inheritdoc cref="From"/>
        public static implicit operator Aim(Side side) => From(side);

        /// <summary>From one side, at a point that is drawn by seed from the middle half of the target's outline.</summary>
        public static Aim From(Side side) => new Aim(new WlAim { side = (uint)side }, null);

        /// <summary>Along the line through a point. If that misses the target, the blow takes the nearest parallel line under its surface.</summary>
        public static Aim Line(Vec3 point, Vec3 direction) => new Aim(new WlAim { flags = (uint)AimFlags.Line, point = point.Raw, direction = direction.Raw }, null);

        /// <summary>Makes a structure, such as "spine", the target. It may be in any part of the same body.</summary>
        public Aim AtStructure(string structure) => new Aim(Figures, structure);
    }

    /// <summary>Where one part is, for <see cref="Bodies.PoseBody"/>.</summary>
    public readonly struct PartPose
    {
        internal readonly WlPartPose Raw;

        /// <summary>
        /// The centre is the middle of the part's outline, measured from its body's feet. The angle is in radians, anticlockwise
        /// from how the facing and posture have it.
        /// </summary>
        public PartPose(PartId part, Vec2 centre, float angle = 0) => Raw = new WlPartPose { part = (ulong)part, centre = centre.Raw, angle = angle };
    }
}
