#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>Terrain, shards and bodies on one fixed tick. Each frame: change it, <see cref="Advance"/> it, and <see cref="TakeEvents"/>.</summary>
    public sealed unsafe partial class World : NativeOwner
    {
        private Shard[]? shards;
        private readonly Particle[]?[] particles = new Particle[3][];

        internal WlWorld* Pointer => (WlWorld*)Handle;

        /// <summary>The settings are TOML, which overrides only what it names.</summary>
        public World(string? settings = null) : base(null)
        {
            byte[] file = File(settings);
            fixed (byte* bytes = file)
            {
                WlWorld* made;
                CheckMade(Native.wl_world_new(Errors, bytes, (nuint)file.Length, &made));
                Handle = made;
            }

            Bodies = new Bodies(this);
        }

        internal World(Client client) : base(client, Native.wl_client_world(client.Pointer)) => Bodies = new Bodies(this);

        /// <summary>Its bodies, which are disposed with it.</summary>
        public Bodies Bodies { get; }

        /// <summary>Its clock, map and pools.</summary>
        public WorldInfo Info
        {
            get
            {
                var info = new WlWorldInfo { size = (uint)sizeof(WlWorldInfo) };
                Check(Native.wl_world_info(Pointer, &info));
                return new WorldInfo(info);
            }
        }

        /// <summary>
        /// Checks that this machine and build give the same bits as every other, in about a second, and throws if not.
        /// With more than one thread, it also starts that many and tries them.
        /// </summary>
        public static void SelfTest(int threads = 1)
        {
            using var lender = new World("world = { bodies = false, ballistics = false }");
            lender.Check(Native.wl_self_test(lender.Errors, (uint)threads));
        }

        /// <summary>Runs one tick, or the rest of one that has begun.</summary>
        public void Step() => Check(Native.wl_world_step(Pointer));

        /// <summary>Adds time to the clock, runs the ticks that are due, and returns their number.</summary>
        public int Advance(double seconds)
        {
            ulong ticks;
            Check(Native.wl_world_advance(Pointer, seconds, &ticks));
            return (int)ticks;
        }

        /// <summary>Starts a tick and flies the shards. The <see cref="PendingHits"/> can then be changed, until <see cref="Step"/> finishes the tick.</summary>
        public void BeginStep() => Check(Native.wl_world_begin_step(Pointer));

        /// <summary>What has happened since the last call, in order. None is ever dropped, so ask each frame.</summary>
        public Span<WorldEvent> TakeEvents() => Bodies.TakeEvents();

        /// <summary>Every shard.</summary>
        public Span<Shard> Shards()
        {
            WlArray array;
            Check(Native.wl_world_shards(Pointer, &array));
            return View(array, ref shards);
        }

        /// <summary>A pool's visible particles, oldest first.</summary>
        public Span<Particle> Particles(ParticlePool pool)
        {
            WlArray array;
            Check(Native.wl_world_particles(Pointer, (uint)pool, &array));
            return View(array, ref particles[(int)pool]);
        }

        /// <summary>A hash of all that can affect the future. It is the same on every machine.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.wl_world_hash(Pointer, &hash));
            return hash;
        }

        /// <summary>Sets how many threads share the work. The default is 1, which starts no thread.</summary>
        public void SetThreads(int count) => Check(Native.wl_world_set_threads(Pointer, (uint)count));

        /// <summary>Replaces the settings of a running world, and keeps its state.</summary>
        public void Retune(string settings)
        {
            byte[] file = File(settings);
            fixed (byte* bytes = file)
            {
                Check(Native.wl_world_retune(Pointer, bytes, (nuint)file.Length));
            }
        }

        /// <summary>The whole state as a file.</summary>
        public byte[] Save()
        {
            WlArray file;
            Check(Native.wl_world_save(Pointer, &file));
            return Copy(file);
        }

        /// <summary>Replaces the world with a saved one, settings included.</summary>
        public void Load(ReadOnlySpan<byte> file)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
            {
                Check(Native.wl_world_load(Pointer, bytes, (nuint)file.Length));
            }
        }

        /// <summary>One body as a file.</summary>
        public byte[] SaveBody(BodyId body)
        {
            WlArray file;
            Check(Native.wl_world_save_body(Pointer, (ulong)body, &file));
            return Copy(file);
        }

        /// <summary>Adds a saved body.</summary>
        public BodyId LoadBody(ReadOnlySpan<byte> file, Vec2 feet = default)
        {
            ulong body;
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
            {
                Check(Native.wl_world_load_body(Pointer, bytes, (nuint)file.Length, feet.Raw, &body));
            }

            return (BodyId)body;
        }

        /// <summary>Copies the state into a new object that you dispose, to <see cref="Restore"/> it later.</summary>
        public Snapshot Snapshot() => new Snapshot(this);

        /// <summary>
        /// Overwrites a snapshot of a world with the same settings. Once it has held the same map size and kinds of creature, this
        /// allocates nothing.
        /// </summary>
        public void SnapshotInto(Snapshot snapshot)
        {
            Check(Native.wl_world_snapshot_into(Pointer, snapshot.Pointer));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Goes back, or forward, to a snapshot of a world with the same settings. Particles and unread events stay.</summary>
        public void Restore(Snapshot snapshot)
        {
            Check(Native.wl_world_restore(Pointer, snapshot.Pointer));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Records every change from now on, for <c>woundline replay</c> and the sandbox.</summary>
        public void StartRecording() => Check(Native.wl_world_start_recording(Pointer));

        /// <summary>
        /// Takes the next bytes of the recording, so that a long one need not stay in memory. <see cref="FinishRecording"/> then returns
        /// only the rest.
        /// </summary>
        public byte[] DrainRecording()
        {
            WlArray file;
            Check(Native.wl_world_drain_recording(Pointer, &file));
            return Copy(file);
        }

        /// <summary>The replay as a file.</summary>
        public byte[] FinishRecording()
        {
            WlArray file;
            Check(Native.wl_world_finish_recording(Pointer, &file));
            return Copy(file);
        }

        private protected override void Free(void* pointer) => Native.wl_world_free((WlWorld*)pointer);
    }
}
