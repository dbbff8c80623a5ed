#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>One connection to a server, and the view that it gives. Each frame: receive, update, draw, transmit.</summary>
    public sealed unsafe class Client : NativeOwner
    {
        private NetEvent[]? events;
        private Traffic[]? traffic;
        private ShardInfo[]? confirmed;

        internal WlClient* Pointer => (WlClient*)Handle;

        /// <summary>
        /// Creates a client, and queues its first message. Unless it adopts the server's settings, its own must match them,
        /// apart from the seed and the particles.
        /// </summary>
        public Client(string? settings = null, ReadOnlySpan<byte> credentials = default, ClientFlags flags = ClientFlags.None) : this(settings, credentials, new ClientOptions { Flags = flags })
        {
        }

        /// <summary>Creates a client with any of the options.</summary>
        public Client(string? settings, ReadOnlySpan<byte> credentials, ClientOptions options) : base(null)
        {
            ClientFlags flags = options.DelaySeconds == 0 ? options.Flags | ClientFlags.NoDelay : options.Flags;
            byte[] file = File(settings);
            fixed (byte* bytes = file, ticket = &MemoryMarshal.GetReference(credentials))
            {
                var def = new WlClientDef { size = (uint)sizeof(WlClientDef), flags = (uint)flags, settings = bytes, credentials = ticket };
                (def.settings_length, def.credentials_length) = ((nuint)file.Length, (nuint)credentials.Length);
                (def.delay_s, def.timeout_s) = (options.DelaySeconds ?? 0, options.TimeoutSeconds);
                WlClient* made;
                CheckMade(Native.wl_client_new(Errors, &def, &made));
                Handle = made;
            }

            World = new World(this);
        }

        /// <summary>The client's view of the server's world. It is read-only, and valid once the client has joined.</summary>
        public World World { get; }

        /// <summary>Whether it has been admitted, and sent the world.</summary>
        public bool HasJoined { get; private set; }

        /// <summary>Its role, and counters of its corrections.</summary>
        public ClientInfo Info
        {
            get
            {
                var raw = new WlClientInfo { size = (uint)sizeof(WlClientInfo) };
                Check(Native.wl_client_info(Pointer, &raw));
                return new ClientInfo(raw);
            }
        }

        /// <summary>The tick, with its fraction, at which it shows its bodies. Send it with an attack, for <c>BeginLagCompensation</c>.</summary>
        public double PoseTick
        {
            get
            {
                double tick;
                Check(Native.wl_client_pose_tick(Pointer, &tick));
                return tick;
            }
        }

        /// <summary>The body that the server has assigned to this client.</summary>
        public BodyId Player()
        {
            ulong body;
            Check(Native.wl_client_player(Pointer, &body));
            return (BodyId)body;
        }

        /// <summary>Takes the next bytes from the server.</summary>
        public void Receive(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                Check(Native.wl_client_receive(Pointer, first, (nuint)bytes.Length));
            }
        }

        /// <summary>Takes one of the server's datagrams, whole.</summary>
        public void ReceiveDatagram(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                Check(Native.wl_client_receive_datagram(Pointer, first, (nuint)bytes.Length));
            }
        }

        /// <summary>Handles the received bytes, and advances the shown world. The time is any clock that never goes back.</summary>
        public Span<NetEvent> Update(double nowSeconds)
        {
            WlArray array;
            Check(Native.wl_client_update(Pointer, nowSeconds, &array));
            Span<NetEvent> all = View(array, ref events);
            foreach (ref readonly NetEvent each in all)
            {
                HasJoined |= each.Kind == NetEventKind.Joined;
            }

            return all;
        }

        /// <summary>Fills a buffer with the next bytes for the server, and returns how many; 0 when there are none.</summary>
        public int Transmit(Span<byte> buffer)
        {
            nuint length;
            fixed (byte* first = buffer)
            {
                Check(Native.wl_client_transmit(Pointer, first, (nuint)buffer.Length, &length));
            }

            return (int)length;
        }

        /// <summary>Sends an input of the game's own, for the server's game to validate.</summary>
        public void Send(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                Check(Native.wl_client_send(Pointer, first, (nuint)bytes.Length));
            }
        }

        /// <summary>Runs one line of the console's language, and returns the number that its answer will have.</summary>
        public uint Command(string line)
        {
            uint request;
            fixed (byte* text = Text(line))
            {
                Check(Native.wl_client_command(Pointer, text, &request));
            }

            return request;
        }

        /// <summary>Like <see cref="CommandConsole.HighlightSeconds"/>, for a client.</summary>
        public double HighlightSeconds()
        {
            double seconds;
            Check(Native.wl_client_highlight(Pointer, &seconds));
            return seconds;
        }

        /// <summary>Sets where its commands act when they are given no point.</summary>
        public void SetCursor(Vec2 point) => Check(Native.wl_client_set_cursor(Pointer, point.Raw));

        /// <summary>As <see cref="SetCursor"/>, for a 3D world.</summary>
        public void SetCursor3d(Vec3 point) => Check(Native.wl_client_set_cursor_3d(Pointer, point.Raw));

        /// <summary>
        /// Tells the server that the game has these meshes already, so that it does not send them. Call it before the first
        /// <c>Transmit</c>, and again for those that the game loads later.
        /// </summary>
        public void OfferMeshes(params LevelMesh[] meshes)
        {
            IntPtr[] handles = Array.ConvertAll(meshes, mesh => (IntPtr)mesh.Pointer);
            fixed (IntPtr* first = handles)
            {
                Check(Native.wl_client_offer_meshes(Pointer, (WlMesh**)first, (nuint)handles.Length));
            }

            GC.KeepAlive(meshes);
        }

        /// <summary>Sets a rectangle's tiles, for a game that synchronises its own terrain.</summary>
        public void WriteTiles(TileRect rect, ReadOnlySpan<TerrainTile> tiles)
        {
            fixed (TerrainTile* first = &MemoryMarshal.GetReference(tiles))
            {
                Check(Native.wl_client_write_tiles(Pointer, rect.Raw, (WlTile*)first, (nuint)tiles.Length));
            }
        }

        /// <summary>Leaves, and queues the reason for the server. Call it too when the transport has lost the server.</summary>
        public void Leave(string reason)
        {
            fixed (byte* text = Text(reason))
            {
                Check(Native.wl_client_leave(Pointer, text));
            }
        }

        /// <summary>Like <see cref="CommandConsole.SetRenderer"/>, for a client.</summary>
        public void SetRenderer(string name)
        {
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_client_set_renderer(Pointer, text));
            }
        }

        /// <summary>What it has received.</summary>
        public Span<Traffic> Traffic()
        {
            WlArray array;
            Check(Native.wl_client_traffic(Pointer, &array));
            return View(array, ref traffic);
        }

        /// <summary>The shards at the confirmed tick, without any prediction.</summary>
        public Span<ShardInfo> ConfirmedShards()
        {
            WlArray array;
            Check(Native.wl_client_confirmed_shards(Pointer, &array));
            return View(array, ref confirmed);
        }

        private protected override void Free(void* pointer) => Native.wl_client_free((WlClient*)pointer);
    }

    /// <summary>How a <see cref="Client"/> behaves.</summary>
    public struct ClientOptions
    {
        /// <summary>What it adopts and reports.</summary>
        public ClientFlags Flags { get; set; }

        /// <summary>How far the display trails the quickest messages, so that most of the others are still in time: at most 1, and by default 0.05.</summary>
        public double? DelaySeconds { get; set; }

        /// <summary>How long the server may be silent; 0 stands for 10.</summary>
        public double TimeoutSeconds { get; set; }
    }
}
