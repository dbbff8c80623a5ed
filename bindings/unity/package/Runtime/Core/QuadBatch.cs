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

        /// <summary>Fills the three batches, from the back: dust and smoke, shards and thrown things, and all that glows.</summary>
        internal static void Gather(World world, bool highlight, QuadBatch lit, QuadBatch solid, QuadBatch light)
        {
            WorldInfo info = world.Info;
            float lag = (float)((1 - info.TickFraction) / info.TickRate);
            lit.Count = solid.Count = light.Count = 0;
            lit.Add(world.Particles(ParticlePool.Lit), lag);
            light.Add(world.Particles(ParticlePool.Glowing), lag);
            light.Add(world.Particles(ParticlePool.Sparks), lag);
            foreach (ref readonly Shard shard in world.Shards())
            {
                float x = shard.Position.X - shard.Velocity.X * lag, y = shard.Position.Y - shard.Velocity.Y * lag, radius = shard.Size * 0.7f;
                Colour own = ShardColours[shard.Material % ShardColours.Length];
                solid.Add(x, y, MathF.Cos(shard.Rotation) * radius, MathF.Sin(shard.Rotation) * radius, 1, new Colour(own.R, own.G, own.B, Byte(shard.Opacity)), 0.5f);
                if (highlight)
                {
                    light.Add(x, y, radius + info.TileSize * 0.4f, 0, 1, new Colour(255, 130, 20, 255), 0);
                }
                else if (shard.Heat > 0)
                {
                    var glow = new Colour(255, Byte(0.25f + shard.Heat * 0.6f), Byte(shard.Heat * shard.Heat * 0.6f), Byte(shard.Heat * 2 * shard.Opacity));
                    light.AddStreak(x, y, shard.Velocity, 0.02f, radius * 1.6f, glow);
                }
            }

            foreach (ref readonly Thrown thrown in world.Thrown())
            {
                float x = thrown.Position.X - thrown.Velocity.X * lag, y = thrown.Position.Y - thrown.Velocity.Y * lag;
                solid.Add(x, y, info.TileSize * 0.4f, 0, 1, new Colour(96, 112, 64, 255), 0);
            }

            foreach (ref readonly Tracer tracer in world.Tracers())
            {
                var stretch = new Vec2(tracer.To.X - tracer.From.X, tracer.To.Y - tracer.From.Y);
                light.AddStreak(tracer.To.X, tracer.To.Y, stretch, 1, info.TileSize * 0.1f, new Colour(255, 214, 140, Byte(0.3f + tracer.SpeedMps / 1000)));
            }
        }

        private static byte Byte(float share) => (byte)(Math.Clamp(share, 0, 1) * 255);

        private void Add(Span<Particle> particles, float lag)
        {
            foreach (ref readonly Particle particle in particles)
            {
                float x = particle.Position.X - particle.Velocity.X * lag, y = particle.Position.Y - particle.Velocity.Y * lag;
                AddStreak(x, y, particle.Velocity, particle.StretchSeconds, particle.Size * 0.75f, particle.Colour);
            }
        }

        /// <summary>A soft disc, drawn out behind its head.</summary>
        private void AddStreak(float x, float y, Vec2 velocity, float seconds, float radius, Colour colour)
        {
            float backX = velocity.X * seconds / 2, backY = velocity.Y * seconds / 2, half = MathF.Sqrt(backX * backX + backY * backY);
            if (half > 1e-6f)
            {
                Add(x - backX, y - backY, backX * (1 + radius / half), backY * (1 + radius / half), radius / (half + radius), colour, 0);
            }
            else
            {
                Add(x, y, radius, 0, 1, colour, 0);
            }
        }

        /// <summary>Adds a quad, given its centre, a vector of half its length, and its width as a fraction of its length.</summary>
        private void Add(float x, float y, float alongX, float alongY, float width, Colour colour, float left)
        {
            if (vertices.Length < Count * 4 + 4)
            {
                Array.Resize(ref vertices, vertices.Length * 2);
            }

            for (int corner = 0; corner < 4; corner++)
            {
                int u = corner & 1, v = corner >> 1;
                float along = u * 2 - 1, across = (v * 2 - 1) * width;
                vertices[Count * 4 + corner] = new QuadVertex { X = x + alongX * along - alongY * across, Y = y + alongY * along + alongX * across, Colour = colour, U = left + u * 0.5f, V = v };
            }

            Count++;
        }
    }
}
