#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>A recording, and a position in it. It plays into the world that it was opened with.</summary>
    public sealed unsafe class Replay : NativeOwner
    {
        internal WlReplay* Pointer => (WlReplay*)Handle;

        /// <summary>Checks a recording's file, and replaces the world with its first state.</summary>
        public Replay(World world, ReadOnlySpan<byte> file) : base(world)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
            {
                WlReplay* made;
                CheckMade(Native.wl_replay_open(world.Pointer, bytes, (nuint)file.Length, &made));
                Handle = made;
            }

            GC.KeepAlive(world);
        }

        private Replay(Replay original) : base(original)
        {
            WlReplay* made;
            CheckMade(Native.wl_replay_clone(original.Pointer, &made));
            Handle = made;
            GC.KeepAlive(original);
        }

        /// <summary>Whether its file is whole, and whether it has differed from its recording.</summary>
        public ReplayInfo Info
        {
            get
            {
                var raw = new WlReplayInfo { size = (uint)sizeof(WlReplayInfo) };
                Check(Native.wl_replay_info(Pointer, &raw));
                return new ReplayInfo(raw);
            }
        }

        /// <summary>Makes the recorded calls up to the end of the next tick. It returns false if there was no next tick.</summary>
        public bool Step()
        {
            uint played;
            Check(Native.wl_replay_step(Pointer, &played));
            return played != 0;
        }

        /// <summary>A replay that shares the file and has its own position in it. To rewind, keep one with each <see cref="Snapshot"/>.</summary>
        public Replay Clone() => new Replay(this);

        private protected override void Free(void* pointer) => Native.wl_replay_free((WlReplay*)pointer);
    }

    /// <summary>A replay's file, and how its playing has gone so far.</summary>
    public readonly struct ReplayInfo
    {
        internal readonly WlReplayInfo Raw;

        internal ReplayInfo(WlReplayInfo raw) => Raw = raw;

        /// <summary>The version that recorded it. Only a replay of this library's is checked.</summary>
        public int SimulationVersion => (int)Raw.simulation_version;

        /// <summary>Whether the file stops before the end of the recording, as after a crash. It still plays that far.</summary>
        public bool IsCutOff => Raw.cut_off != 0;

        /// <summary>What differed in the first tick that did.</summary>
        public DivergenceFlags Divergence => (DivergenceFlags)Raw.divergence;

        /// <summary>That tick, or null if none has differed.</summary>
        public ulong? DivergedTick => Raw.divergence == 0 ? (ulong?)null : Raw.diverged_tick;
    }
}
