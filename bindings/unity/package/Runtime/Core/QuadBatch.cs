#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: InternalsVisibleTo("Woundline.Unity")]
[assembly: InternalsVisibleTo("Woundline.Tests")]

namespace Woundline
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct QuadVertex
    {
        internal float X, Y, Z;
        internal Colour Colour;
        internal float U, V;
    }

    /// <summary>A camera's axes. Quads are made along them, so that they face it.</summary>
    internal readonly struct ViewAxes
    {
        private readonly Vec3 right, up, ahead;

        internal ViewAxes(Vec3 right, Vec3 up, Vec3 ahead) => (this.right, this.up, this.ahead) = (right, up, ahead);

        internal Vec3 Of(Vec3 vector) => new Vec3(Dot(vector, right), Dot(vector, up), Dot(vector, ahead));

        private static float Dot(Vec3 a, Vec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;
    }

    /// <summary>Quads for one draw. Their texture has a soft disc on its left half, and a splinter on its right.</summary>
    internal sealed class QuadBatch
    {
        internal const int TextureHeight = 32;

        /// <summary>The colours of the default shard materials, sorted by name.</summary>
        private static readonly Colour[] ShardColours =
        {
            new Colour(70, 176, 120, 0), new Colour(120, 122, 140, 0), new Colour(176, 184, 198, 0), new Colour(150, 138, 124, 0), new Colour(170, 122, 70, 0),
        };

        private QuadVertex[] vertices = new QuadVertex[4096];

        /// <summary>The vertices, four for each quad. The array grows and never shrinks.</summary>
        internal QuadVertex[] Vertices => vertices;

        internal int Count { get; private set; }

        /// <summary>The alpha of the texture.</summary>
        internal static byte Opacity(int column, int row)
        {
            float x = (column % TextureHeight + 0.5f) * 2 / TextureHeight - 1, y = (row + 0.5f) * 2 / TextureHeight - 1;
            float soft = Math.Max(0.9f - x * x - y * y, 0) / 0.9f;
            float inside = Math.Min(Math.Min(0.45f + y + 0.15f * x, 0.55f - y - 0.7f * x), 0.8f - y + 1.4f * x);
            return Byte(column < TextureHeight ? soft * soft : inside * 12 + 0.5f);
        }

        /// <summary>
        /// Fills the three batches, from the back: dust and smoke, shards and thrown things, and all that glows. A 3D world's quads are in the frame of the view.
        /// </summary>
        internal static void Gather(World world, bool highlight, QuadBatch lit, QuadBatch solid, QuadBatch light, ViewAxes view = default)
        {
            WorldInfo info = world.Info;
            float lag = (float)((1 - info.TickFraction) / info.TickRate), unit = info.Is3d ? 0.2f : info.TileSize;
            lit.Count = solid.Count = light.Count = 0;
            lit.Add(world, ParticlePool.Lit, view, lag);
            light.Add(world, ParticlePool.Glowing, view, lag);
            light.Add(world, ParticlePool.Sparks, view, lag);

            // The other dimension's lists are empty.
            foreach (ref readonly Shard shard in world.Shards())
            {
                AddShard(Flat(shard.Position), Flat(shard.Velocity), shard.Size, shard.Rotation, shard.Heat, shard.Opacity, shard.Material);
            }

            foreach (ref readonly Shard3d shard in world.Shards3d())
            {
                AddShard(view.Of(shard.Position), view.Of(shard.Velocity), shard.Size, shard.Rotation, shard.Heat, shard.Opacity, shard.Material);
            }

            foreach (ref readonly Thrown thrown in world.Thrown())
            {
                Vec3 now = Back(thrown.Position3d, thrown.Velocity3d, lag);
                solid.Add(info.Is3d ? view.Of(now) : now, (unit * 0.4f, 0, 0), 1, new Colour(96, 112, 64, 255), 0);
            }

            foreach (ref readonly Tracer tracer in world.Tracers())
            {
                AddTracer(Flat(tracer.From), Flat(tracer.To), tracer.SpeedMps);
            }

            foreach (ref readonly Tracer3d tracer in world.Tracers3d())
            {
                AddTracer(view.Of(tracer.From), view.Of(tracer.To), tracer.SpeedMps);
            }

            void AddShard(Vec3 position, Vec3 velocity, float size, float rotation, float heat, float opacity, int material)
            {
                (Vec3 now, float radius, Colour own) = (Back(position, velocity, lag), size * 0.7f, ShardColours[material % ShardColours.Length]);
                solid.Add(now, (MathF.Cos(rotation) * radius, MathF.Sin(rotation) * radius, 0), 1, new Colour(own.R, own.G, own.B, Byte(opacity)), 0.5f);
                if (highlight)
                {
                    light.Add(now, (radius + unit * 0.4f, 0, 0), 1, new Colour(255, 130, 20, 255), 0);
                }
                else if (heat > 0)
                {
                    light.AddStreak(now, velocity, 0.02f, radius * 1.6f, new Colour(255, Byte(0.25f + heat * 0.6f), Byte(heat * heat * 0.6f), Byte(heat * 2 * opacity)));
                }
            }

            void AddTracer(Vec3 from, Vec3 to, float speedMps) => light.AddStreak(to, Back(to, from, 1), 1, unit * 0.1f, new Colour(255, 214, 140, Byte(0.3f + speedMps / 1000)));
        }

        private static byte Byte(float share) => (byte)(Math.Clamp(share, 0, 1) * 255);

        private static Vec3 Flat(Vec2 vector) => new Vec3(vector.X, vector.Y, 0);

        private static Vec3 Back(Vec3 point, Vec3 velocity, float seconds) => new Vec3(point.X - velocity.X * seconds, point.Y - velocity.Y * seconds, point.Z - velocity.Z * seconds);

        private void Add(World world, ParticlePool pool, ViewAxes view, float lag)
        {
            foreach (ref readonly Particle each in world.Particles(pool))
            {
                AddStreak(Back(Flat(each.Position), Flat(each.Velocity), lag), Flat(each.Velocity), each.StretchSeconds, each.Size * 0.75f, each.Colour);
            }

            foreach (ref readonly Particle3d each in world.Particles3d(pool))
            {
                AddStreak(view.Of(Back(each.Position, each.Velocity, lag)), view.Of(each.Velocity), each.StretchSeconds, each.Size * 0.75f, each.Colour);
            }
        }

        /// <summary>A soft disc, drawn out behind its head.</summary>
        private void AddStreak(Vec3 head, Vec3 velocity, float seconds, float radius, Colour colour)
        {
            float half = MathF.Sqrt(velocity.X * velocity.X + velocity.Y * velocity.Y) * seconds / 2;
            if (half > 1e-6f)
            {
                float reach = seconds / 2 * (1 + radius / half);
                Add(Back(head, velocity, seconds / 2), (velocity.X * reach, velocity.Y * reach, velocity.Z * seconds / 2), radius / (half + radius), colour, 0);
            }
            else
            {
                Add(head, (radius, 0, 0), 1, colour, 0);
            }
        }

        /// <summary>Adds a quad, given its centre, a vector of half its length, and its width as a fraction of that length on the screen.</summary>
        private void Add(Vec3 centre, Vec3 half, float width, Colour colour, float left)
        {
            if (vertices.Length < Count * 4 + 4)
            {
                Array.Resize(ref vertices, vertices.Length * 2);
            }

            for (int corner = 0; corner < 4; corner++)
            {
                int u = corner & 1, v = corner >> 1;
                float along = u * 2 - 1, across = (v * 2 - 1) * width;
                float x = centre.X + half.X * along - half.Y * across, y = centre.Y + half.Y * along + half.X * across;
                vertices[Count * 4 + corner] = new QuadVertex { X = x, Y = y, Z = centre.Z + half.Z * along, Colour = colour, U = left + u * 0.5f, V = v };
            }

            Count++;
        }
    }
}
