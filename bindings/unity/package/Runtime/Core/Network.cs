#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>A network event for the game to act on. Read its bytes while its span is valid.</summary>
    public readonly unsafe struct NetEvent
    {
        internal readonly WlNetEvent Raw;

        internal NetEvent(WlNetEvent raw) => Raw = raw;

        /// <summary>What happened. Skip kinds that you do not know.</summary>
        public NetEventKind Kind => Raw.kind;

        /// <summary>On a server, the client that it concerns.</summary>
        public ClientId Client => (ClientId)Raw.client;

        /// <summary>The command that it answers.</summary>
        public uint Request => Raw.request;

        /// <summary>Credentials, or a message of the game's own.</summary>
        public Span<byte> Bytes => new Span<byte>(Raw.bytes, (int)Raw.length);

        /// <summary>A reason, or the output of a command.</summary>
        public string Text => NativeOwner.Decode(Raw.bytes);
    }

    /// <summary>Serves one world over any reliable, ordered channel. Each frame: receive, run the world, update, transmit.</summary>
    public sealed unsafe class Server : NativeOwner
    {
        private NetEvent[]? events;

        internal WlServer* Pointer => (WlServer*)Handle;

        /// <summary>Creates a server for a world, which can have only one.</summary>
        public Server(World world, ServerFlags flags = ServerFlags.None, int maxClients = 256) : base(world)
        {
            var def = new WlServerDef { size = (uint)sizeof(WlServerDef), flags = (uint)flags, max_clients = (uint)maxClients };
            WlServer* made;
            CheckMade(Native.wl_server_new(world.Pointer, &def, &made));
            Handle = made;
            GC.KeepAlive(world);
        }

        /// <summary>Registers a new connection.</summary>
        public ClientId Connect()
        {
            ulong client;
            Check(Native.wl_server_connect(Pointer, &client));
            return (ClientId)client;
        }

        /// <summary>Takes the next bytes from a client.</summary>
        public void Receive(ClientId client, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                Check(Native.wl_server_receive(Pointer, (ulong)client, first, (nuint)bytes.Length));
            }
        }

        /// <summary>Handles the received bytes, and queues the world's changes for the clients. The time is any clock that never goes back.</summary>
        public Span<NetEvent> Update(double nowSeconds)
        {
            WlArray array;
            Check(Native.wl_server_update(Pointer, nowSeconds, &array));
            return View(array, ref events);
        }

        /// <summary>Fills a buffer with the next bytes for a client, and returns how many; 0 when there are none for now.</summary>
        public int Transmit(ClientId client, Span<byte> buffer)
        {
            nuint length;
            fixed (byte* first = buffer)
            {
                Check(Native.wl_server_transmit(Pointer, (ulong)client, first, (nuint)buffer.Length, &length));
            }

            return (int)length;
        }

        /// <summary>Lets in a client that has said hello.</summary>
        public void Admit(ClientId client, Role role = Role.Player) => Check(Native.wl_server_admit(Pointer, (ulong)client, (uint)role));

        /// <summary>Drops a client, and queues the reason for it. Call it too when the transport has lost one.</summary>
        public void Dismiss(ClientId client, string reason)
        {
            fixed (byte* text = Text(reason))
            {
                Check(Native.wl_server_dismiss(Pointer, (ulong)client, text));
            }
        }

        /// <summary>Tells a client which body is its own.</summary>
        public void SetPlayer(ClientId client, BodyId body) => Check(Native.wl_server_set_player(Pointer, (ulong)client, (ulong)body));

        /// <summary>Sends a message of the game's own.</summary>
        public void Send(ClientId client, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                Check(Native.wl_server_send(Pointer, (ulong)client, first, (nuint)bytes.Length));
            }
        }

        private protected override void Free(void* pointer) => Native.wl_server_free((WlServer*)pointer);
    }

    /// <summary>One connection to a server, and the view that it gives. Each frame: receive, update, draw, transmit.</summary>
    public sealed unsafe class Client : NativeOwner
    {
        private NetEvent[]? events;

        internal WlClient* Pointer => (WlClient*)Handle;

        /// <summary>
        /// Creates a client, and queues its first message. Unless it adopts the server's settings, its own must match them,
        /// apart from the seed and the particles.
        /// </summary>
        public Client(string? settings = null, ReadOnlySpan<byte> credentials = default, ClientFlags flags = ClientFlags.None) : base(null)
        {
            byte[] file = File(settings);
            fixed (byte* bytes = file, ticket = &MemoryMarshal.GetReference(credentials))
            {
                var def = new WlClientDef { size = (uint)sizeof(WlClientDef), flags = (uint)flags, settings = bytes, credentials = ticket };
                (def.settings_length, def.credentials_length) = ((nuint)file.Length, (nuint)credentials.Length);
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

        private protected override void Free(void* pointer) => Native.wl_client_free((WlClient*)pointer);
    }
}
