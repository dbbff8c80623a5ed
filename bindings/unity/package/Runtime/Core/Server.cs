#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>Serves one world over any reliable, ordered channel. Each frame: receive, run the world, update, transmit.</summary>
    public sealed unsafe class Server : NativeOwner
    {
        private NetEvent[]? events;
        private Admitted[]? clients;
        private Traffic[]? traffic;
        private byte[]? datagram;

        internal WlServer* Pointer => (WlServer*)Handle;

        /// <summary>Creates a server for a world, which can have only one.</summary>
        public Server(World world, ServerFlags flags = ServerFlags.None, int maxClients = 256) : this(world, new ServerOptions { Flags = flags, MaxClients = maxClients })
        {
        }

        /// <summary>Creates a server with any of the options.</summary>
        public Server(World world, ServerOptions options) : base(world)
        {
            var def = new WlServerDef { size = (uint)sizeof(WlServerDef), flags = (uint)options.Flags, max_clients = (uint)options.MaxClients };
            (def.max_backlog, def.timeout_s) = (options.MaxBacklog, options.TimeoutSeconds);
            (def.admin_places, def.pose_rate) = (options.AdminPlaces, options.PoseRate);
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

        /// <summary>Sends a client its poses as datagrams of at most this many bytes, from 256. With 0 they go on the reliable channel.</summary>
        public void UseDatagrams(ClientId client, uint maxBytes) => Check(Native.wl_server_use_datagrams(Pointer, (ulong)client, maxBytes));

        /// <summary>The next datagram for a client, which is empty when there is none. Take them all after each update.</summary>
        public Span<byte> TransmitDatagram(ClientId client)
        {
            WlArray array;
            Check(Native.wl_server_transmit_datagram(Pointer, (ulong)client, &array));
            return View(array, ref datagram);
        }

        /// <summary>
        /// Sets which bodies a client is sent. It gets the full state of its own body and of its patients, and only outward signs of the
        /// rest. Call it before the update that follows <see cref="Admit"/>.
        /// </summary>
        public void SetInterest(ClientId client, Interest interest, ReadOnlySpan<BodyId> patients = default)
        {
            fixed (BodyId* first = &MemoryMarshal.GetReference(patients))
            {
                var raw = new WlInterest { size = (uint)sizeof(WlInterest), range = interest.Range, bytes_per_s = interest.BytesPerSecond };
                raw.patients = (ulong*)first;
                raw.patient_count = (nuint)patients.Length;
                raw.full_state = interest.FullState ? 1u : 0u;
                raw.place_dimensions = interest.Place3d.HasValue ? 3u : interest.Place.HasValue ? 2u : 0u;
                Vec2 flat = interest.Place ?? default;
                raw.place = (interest.Place3d ?? new Vec3(flat.X, flat.Y, 0)).Raw;
                Check(Native.wl_server_set_interest(Pointer, (ulong)client, &raw));
            }
        }

        /// <summary>Lets in a client that has said hello.</summary>
        public void Admit(ClientId client, Role role = Role.Player) => Check(Native.wl_server_admit(Pointer, (ulong)client, (uint)role));

        /// <summary>Drops a client at once, and queues the reason for it.</summary>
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

        /// <summary>Reports that the transport has lost a client. It is dropped in the next update, after its last bytes have been read.</summary>
        public void Disconnect(ClientId client, string reason)
        {
            fixed (byte* text = Text(reason))
            {
                Check(Native.wl_server_disconnect(Pointer, (ulong)client, text));
            }
        }

        /// <summary>Dismisses every client with this reason. Transmit their goodbyes, and then dispose the server.</summary>
        public void Close(string reason)
        {
            fixed (byte* text = Text(reason))
            {
                Check(Native.wl_server_close(Pointer, text));
            }
        }

        /// <summary>Hides a body from a client, with its events and lost parts, or shows it, from the next update on.</summary>
        public void SetHidden(ClientId client, BodyId body, bool hidden) => Check(Native.wl_server_set_hidden(Pointer, (ulong)client, (ulong)body, hidden ? 1u : 0u));

        /// <summary>Hides or shows every body, those yet to be spawned too. <see cref="SetHidden"/> can then make new exceptions.</summary>
        public void SetAllHidden(ClientId client, bool hidden) => Check(Native.wl_server_set_all_hidden(Pointer, (ulong)client, hidden ? 1u : 0u));

        /// <summary>
        /// Sets the files, by path, that administrators' commands may name. <c>save</c> can only replace one of them, so give an empty
        /// file for each that it may write.
        /// </summary>
        public void SetFiles(IReadOnlyDictionary<string, byte[]> files)
        {
            using var pins = new Pins();
            WlFile[] raw = pins.Files(this, files);
            fixed (WlFile* first = raw)
            {
                Check(Native.wl_server_set_files(Pointer, first, (nuint)raw.Length));
            }
        }

        /// <summary>One of those files, which an administrator's <c>save</c> may have replaced.</summary>
        public byte[] ReadFile(string path)
        {
            WlArray file;
            fixed (byte* text = Text(path))
            {
                Check(Native.wl_server_file(Pointer, text, &file));
            }

            return Copy(file);
        }

        /// <summary>The clients that are in.</summary>
        public Span<Admitted> Clients()
        {
            WlArray array;
            Check(Native.wl_server_clients(Pointer, &array));
            return View(array, ref clients);
        }

        /// <summary>What a client has been sent.</summary>
        public Span<Traffic> Traffic(ClientId client)
        {
            WlArray array;
            Check(Native.wl_server_traffic(Pointer, (ulong)client, &array));
            return View(array, ref traffic);
        }

        private protected override void Free(void* pointer) => Native.wl_server_free((WlServer*)pointer);
    }

    /// <summary>How a <see cref="Server"/> behaves.</summary>
    public struct ServerOptions
    {
        /// <summary>What it sends and takes.</summary>
        public ServerFlags Flags { get; set; }

        /// <summary>From 1 to 256; 0 stands for 256.</summary>
        public int MaxClients { get; set; }

        /// <summary>The bytes that may wait for a client before they give way to a snapshot; 0 stands for 1 MiB.</summary>
        public uint MaxBacklog { get; set; }

        /// <summary>How many more may connect to a full server, to be admitted only as administrators; up to 16.</summary>
        public uint AdminPlaces { get; set; }

        /// <summary>How long a client may take to be admitted, or go without reading; 0 stands for 10.</summary>
        public double TimeoutSeconds { get; set; }

        /// <summary>How many times a second the poses of moving bodies are sent, from 1 to 240; 0 stands for 30.</summary>
        public double PoseRate { get; set; }
    }

    /// <summary>Which bodies a client is sent.</summary>
    public struct Interest
    {
        /// <summary>Where the client looks from. Without it, that is where its own body is.</summary>
        public Vec2? Place { get; set; }

        /// <summary>As <see cref="Place"/>, in a 3D world.</summary>
        public Vec3? Place3d { get; set; }

        /// <summary>Only the bodies within this distance of the place are sent; 0 stands for any distance.</summary>
        public float Range { get; set; }

        /// <summary>A budget, of 500 or more, which near and hurt bodies get first; 0 stands for none.</summary>
        public uint BytesPerSecond { get; set; }

        /// <summary>Whether it gets the full state of every body in range.</summary>
        public bool FullState { get; set; }
    }
}
