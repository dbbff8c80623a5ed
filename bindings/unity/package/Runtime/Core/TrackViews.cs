#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Woundline
{
    /// <summary>A list of names, such as those of the parts, organs and structures that a blow crossed.</summary>
    public readonly unsafe struct TrackPath
    {
        private const int Room = 132;

        internal readonly WlPath Raw;

        internal TrackPath(WlPath raw) => Raw = raw;

        /// <summary>Whether it has this name. It allocates nothing.</summary>
        public bool Contains(string name)
        {
            char* own = stackalloc char[Room];
            for (int start = 0, end = 0, length = Decode(own); start < length; start = ++end)
            {
                while (end < length && own[end] != ' ')
                {
                    end++;
                }

                if (name.AsSpan().SequenceEqual(new ReadOnlySpan<char>(own + start, end - start)))
                {
                    return true;
                }
            }

            return false;
        }

        /// <summary>As a new string, with a space between names.</summary>
        public override string ToString()
        {
            char* own = stackalloc char[Room];
            return new string(own, 0, Decode(own));
        }

        private int Decode(char* into)
        {
            WlPath copy = Raw;
            return Encoding.UTF8.GetChars(copy.text, new ReadOnlySpan<byte>(copy.text, Room).IndexOf((byte)0), into, Room);
        }
    }

    /// <summary>The straight line of one blow through one body.</summary>
    public readonly struct Track
    {
        internal readonly WlTrack Raw;

        internal Track(WlTrack raw) => Raw = raw;

        /// <summary>What it crossed. If armour stopped it, only the part under that.</summary>
        public TrackPath Path => new TrackPath(Raw.path);

        /// <summary>Where it met the first part.</summary>
        public Vec3 Entry => new Vec3(Raw.entry);

        /// <summary>The way that it went, with a length of 1.</summary>
        public Vec3 Direction => new Vec3(Raw.direction);

        /// <summary>How far it went inside the body.</summary>
        public float LengthM => Raw.length_m;

        /// <summary>The energy that it left in the body.</summary>
        public float EnergyJ => Raw.energy_j;

        /// <summary>Whether it came out again.</summary>
        public bool Exit => Raw.exit != 0;

        /// <summary>The energy with which it came out.</summary>
        public float ExitEnergyJ => Raw.exit_energy_j;

        /// <summary>The speed at which it came out. It is 0 for a blow that was given in points.</summary>
        public float ExitSpeedMps => Raw.exit_speed_mps;

        /// <summary>The armour that stopped it, or the empty name.</summary>
        public Name StoppedBy => new Name(Raw.stopped_by);

        /// <summary>The points of damage that armour took.</summary>
        public float Absorbed => Raw.absorbed;
    }

    /// <summary>A track that a body remembers.</summary>
    public sealed class TrackInfo
    {
        private readonly WlTrackInfo raw;
        private readonly string text;

        internal unsafe TrackInfo(WlTrackInfo raw)
        {
            var lines = new (Vec3, Vec3)[(int)raw.line_count];
            for (int index = 0; index < lines.Length; index++)
            {
                WlTrackLine line = raw.lines[index];
                lines[index] = (new Vec3(line.start), new Vec3(line.end));
            }

            WlTrackStep[]? spare = null;
            Steps = Array.ConvertAll(NativeOwner.View(raw.steps, ref spare).ToArray(), step => (step.kind, new Name(step.name)));
            (this.raw, text, Lines) = (raw, NativeOwner.Decode(raw.text), lines);
        }

        /// <summary>What made it, and who.</summary>
        public Source Source => new Source(raw.source);

        /// <summary>The simulated time at which it was made.</summary>
        public double AtSeconds => raw.at_s;

        /// <summary>The energy that it left in the body.</summary>
        public float EnergyJ => raw.energy_j;

        /// <summary>Its way through each of the first three parts, for an X-ray.</summary>
        public IReadOnlyList<(Vec3 Start, Vec3 End)> Lines { get; }

        /// <summary>What it did to each part, organ and structure, in order.</summary>
        public IReadOnlyList<(StepKind Kind, Name Name)> Steps { get; }

        /// <summary>How it ended.</summary>
        public TrackEnd End => raw.end;

        /// <summary>The armour that stopped it, or the empty name.</summary>
        public Name StoppedBy => new Name(raw.stopped_by);

        /// <summary>The materials and bodies that a bullet came through before it reached this body.</summary>
        public TrackPath Through => new TrackPath(raw.through);

        /// <summary>Whether the bullet had glanced off something.</summary>
        public bool Ricocheted => raw.ricocheted != 0;

        /// <summary>As an autopsy reads: "entered the left arm, broke a rib, crossed the left lung, lodged".</summary>
        public override string ToString() => text;
    }

    /// <summary>One shape of an anatomy: all that is within its radii of the segment from A to B.</summary>
    public readonly struct Solid
    {
        internal readonly WlSolid Raw;

        internal Solid(WlSolid raw) => Raw = raw;

        /// <summary>What it is.</summary>
        public SolidKind Kind => Raw.kind;

        /// <summary>The name of the part, organ or structure. Several shapes may share one.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>The part that it is, or is in.</summary>
        public Name Part => new Name(Raw.part);

        /// <summary>One end of its segment.</summary>
        public Vec3 A => new Vec3(Raw.a);

        /// <summary>The other end, which in a sphere or an ellipsoid is the same.</summary>
        public Vec3 B => new Vec3(Raw.b);

        /// <summary>Along x, y and z.</summary>
        public Vec3 Radii => new Vec3(Raw.radii);

        /// <summary>If it is hollow, the thickness of its wall, otherwise 0.</summary>
        public float ShellM => Raw.shell_m;

        /// <summary>If it is level bars, as the ribs are, the height of each bar and of each gap, otherwise 0.</summary>
        public float SlatsM => Raw.slats_m;
    }
}
