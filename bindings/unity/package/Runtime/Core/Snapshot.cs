#nullable enable
using System;

namespace Woundline
{
    /// <summary>The state of a <see cref="World"/> at one moment, for rollback. It reserves as much memory as the world.</summary>
    public sealed unsafe class Snapshot : NativeOwner
    {
        internal WlSnapshot* Pointer => (WlSnapshot*)Handle;

        internal Snapshot(World world) : base(world)
        {
            WlSnapshot* made;
            CheckMade(Native.wl_world_snapshot(world.Pointer, &made));
            Handle = made;
            GC.KeepAlive(world);
        }

        /// <summary>The tick at which it was taken.</summary>
        public ulong Tick
        {
            get
            {
                ulong tick;
                Check(Native.wl_snapshot_tick(Pointer, &tick));
                return tick;
            }
        }

        private protected override void Free(void* pointer) => Native.wl_snapshot_free((WlSnapshot*)pointer);
    }
}
