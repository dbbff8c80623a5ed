#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>Handles one of a world's events.</summary>
    public delegate void WorldEventListener(in WorldEvent happened);

    /// <summary>Owns a world, runs it each frame, and draws its shards, particles and tracers: in 2D in the XY plane, at its own z, and in 3D facing a camera.</summary>
    [DefaultExecutionOrder(100)]
    public sealed class WoundlineWorld : MonoBehaviour
    {
        private const int FramesToACheck = 60;

        [SerializeField, TextArea(4, 20), Tooltip("TOML, which overrides only what it names.")]
        private string settings = "";

        [SerializeField, Tooltip("The sorting layer of shards, particles and tracers.")]
        private string sortingLayerName = "Default";

        [SerializeField, Tooltip("Their order in that layer. Sprites and tilemaps with a lower one are behind them.")]
        private short sortingOrder = 100;

        [SerializeField, Tooltip("The camera that shards and particles face in a 3D world. Without one, it is the main camera.")]
        private Camera? viewer;

        private readonly BatchDrawer[] drawers = { new BatchDrawer("lit", 0, false), new BatchDrawer("shards", 1, false), new BatchDrawer("light", 2, true) };
        private World? world;
        private CommandConsole? console;
        private Client? client;
        private WorldEvent[] events = new WorldEvent[512];
        private ulong? resumeAt;
        private (string? Name, int Id) sortingLayer;

        // A domain reload would otherwise carry these over, although they are private.
        [NonSerialized]
        private int destroyedInSession;

        [NonSerialized]
        private int frames;

        /// <summary>Raised for each event, in order, in <c>Update</c>.</summary>
        public event WorldEventListener? Happened;

        /// <summary>The settings, as TOML that overrides only the keys that it names. Setting them on a running world keeps its state.</summary>
        public string Settings
        {
            get => settings;
            set
            {
                ForgetAnEarlierPlay();
                world?.Retune(value);
                settings = value;
            }
        }

        /// <summary>The sorting layer of shards, particles and tracers. An unknown name is logged, and stands for "Default".</summary>
        public string SortingLayerName
        {
            get => sortingLayerName;
            set => sortingLayerName = value ?? throw new ArgumentNullException(nameof(value));
        }

        /// <summary>Their order in that layer; 100 by default. Sprites and tilemaps with a lower one are behind them.</summary>
        public short SortingOrder
        {
            get => sortingOrder;
            set => sortingOrder = value;
        }

        /// <summary>The camera that shards and particles face in a 3D world. With null, it is the main camera.</summary>
        public Camera? Viewer
        {
            get => viewer;
            set => viewer = value;
        }

        /// <summary>It is made when it is first needed, and disposed with this component.</summary>
        public World World
        {
            get
            {
                ForgetAnEarlierPlay();
                return client?.World ?? (destroyedInSession != 0 ? world : world ??= new World(settings)) ?? throw new ObjectDisposedException(nameof(WoundlineWorld));
            }
        }

        /// <summary>A console on the world, which is also disposed with this component.</summary>
        public CommandConsole Console => console ??= new CommandConsole(World);

        /// <summary>Shows a client's world in place of its own, or with null stops. The game still updates and disposes the client.</summary>
        public void Show(Client? shown) => client = shown;

        /// <summary>
        /// Runs a command or a scenario, and returns its output or its error. What follows a <c>wait</c> runs in its
        /// time, and is logged. A client that is shown sends the command, and its answer is one of the client's events.
        /// </summary>
        public string Run(string commands) => Tell(() =>
        {
            if (client != null)
            {
                client.Command(commands);
                return null;
            }

            Console.SetRenderer("unity");
            return Console.Run(commands);
        });

        /// <summary>Tests and repairs the materials now, as <c>shrapnel_status mat</c> does, and gives a line for each.</summary>
        public string TestMaterials() => string.Join("\n", Array.ConvertAll(drawers, drawer => drawer.Report()));

        private void ForgetAnEarlierPlay()
        {
            if (destroyedInSession != 0 && destroyedInSession != PlaySession.Number && this != null)
            {
                (world, destroyedInSession) = (null, 0);
            }
        }

        private int SortingLayerId()
        {
            // The name is looked up only when it changes, since IDToName allocates.
            if (sortingLayer.Name != sortingLayerName)
            {
                sortingLayer = (sortingLayerName, SortingLayer.NameToID(sortingLayerName));
                if (SortingLayer.IDToName(sortingLayer.Id) != sortingLayerName)
                {
                    Debug.LogError($"Woundline: there is no sorting layer \"{sortingLayerName}\", so shards are drawn in \"Default\"", this);
                    sortingLayer.Id = 0;
                }
            }

            return sortingLayer.Id;
        }

        private string Tell(Func<Reply?> run)
        {
            resumeAt = null;
            try
            {
                if (!(run() is { } reply))
                {
                    return "";
                }

                resumeAt = reply.Unfinished ? World.Info.Tick + reply.WaitTicks : (ulong?)null;
                bool testsRenderer = reply.Records.Any(record => record.Kind == "status" && record.Json.Contains("\"renderer\":"));
                return testsRenderer ? $"{reply}\n{TestMaterials()}" : reply.ToString();
            }
            catch (WoundlineException error)
            {
                return $"{error.Reply}\n{error.Message}".TrimStart('\n');
            }
        }

        private void Update()
        {
            if (client == null)
            {
                World.Advance(Time.deltaTime);
                if (resumeAt != null && World.Info.Tick >= resumeAt && Tell(Console.Resume) is { Length: > 0 } said)
                {
                    Debug.Log(said);
                }
            }

            // The events are copied, since a listener may dispose of the world whose memory holds them.
            Span<WorldEvent> taken = World.TakeEvents();
            events = taken.Length > events.Length ? new WorldEvent[taken.Length * 2] : events;
            taken.CopyTo(events);
            for (int index = 0; index < taken.Length; index++)
            {
                Happened?.Invoke(in events[index]);
            }
        }

        private void LateUpdate()
        {
            if (client != null && !client.HasJoined)
            {
                OnDisable();
                return;
            }

            Camera? seer = World.Info.Is3d ? (viewer != null ? viewer : Camera.main) : null;
            if (World.Info.Is3d && seer == null)
            {
                OnDisable();
                return;
            }

            Transform? eye = seer != null ? seer.transform : null;
            ViewAxes view = eye != null ? new ViewAxes(eye.right.ToVec3(), eye.up.ToVec3(), eye.forward.ToVec3()) : default;
            QuadBatch.Gather(World, (client?.HighlightSeconds() ?? console?.HighlightSeconds()) > 0, drawers[0].Batch, drawers[1].Batch, drawers[2].Batch, view);
            bool isDue = frames++ % FramesToACheck == 0;
            foreach (BatchDrawer drawer in drawers)
            {
                if (isDue)
                {
                    drawer.Repair();
                }

                drawer.Draw(transform.position.z, eye, gameObject.layer, SortingLayerId(), sortingOrder);
            }
        }

        private void OnDisable() => Array.ForEach(drawers, drawer => drawer.Hide());

        private void OnDestroy()
        {
            destroyedInSession = PlaySession.Number;
            console?.Dispose();
            world?.Dispose();
            Array.ForEach(drawers, drawer => drawer.Release());
            (console, client, resumeAt, sortingLayer, frames, Happened) = (null, null, null, default, 0, null);
        }
    }
}
