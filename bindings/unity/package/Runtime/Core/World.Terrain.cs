#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Woundline
{
    public sealed unsafe partial class World
    {
        private TileMaterial[]? materials;
        private Place[]? places;

        /// <summary>Replaces the map with one of air, and removes every shard and particle.</summary>
        public void NewMap(int width, int height) => Check(Native.wl_world_new_map(Pointer, (uint)width, (uint)height));

        /// <summary>Sets a rectangle to undamaged tiles of a material, such as "rock".</summary>
        public void Fill(TileRect rect, string material)
        {
            fixed (byte* text = Text(material))
            {
                Check(Native.wl_world_fill(Pointer, rect.Raw, text));
            }
        }

        /// <summary>Sets a rectangle's tiles, row by row from the bottom left.</summary>
        public void WriteTiles(TileRect rect, ReadOnlySpan<TerrainTile> tiles)
        {
            fixed (TerrainTile* first = &MemoryMarshal.GetReference(tiles))
            {
                Check(Native.wl_world_write_tiles(Pointer, rect.Raw, (WlTile*)first, (nuint)tiles.Length));
            }
        }

        /// <summary>Copies a rectangle's tiles, in the same order.</summary>
        public void ReadTiles(TileRect rect, Span<TerrainTile> tiles)
        {
            fixed (TerrainTile* first = tiles)
            {
                Check(Native.wl_world_read_tiles(Pointer, rect.Raw, (WlTile*)first, (nuint)tiles.Length));
            }
        }

        /// <summary>Every material, air first.</summary>
        public Span<TileMaterial> Materials()
        {
            WlArray array;
            Check(Native.wl_world_materials(Pointer, &array));
            return View(array, ref materials);
        }

        /// <summary>Finds a material by name, and returns its index in <see cref="Materials"/>.</summary>
        public int FindMaterial(string name)
        {
            ushort material;
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_world_find_material(Pointer, text, &material));
            }

            return material;
        }

        /// <summary>Finds a named place of the map. It throws unless exactly one has that name.</summary>
        public Vec2 FindPlace(string name)
        {
            WlVec2 point;
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_world_find_place(Pointer, text, &point));
            }

            return new Vec2(point);
        }

        /// <summary>The map's named places.</summary>
        public Span<Place> Places()
        {
            WlArray array;
            Check(Native.wl_world_places(Pointer, &array));
            return View(array, ref places);
        }

        /// <summary>Replaces the terrain and the places with those of a Tiled map. The files, by path, are that map, its tilesets and its templates.</summary>
        public void LoadMap(string path, IReadOnlyDictionary<string, byte[]> files)
        {
            using var pins = new Pins();
            WlFile[] raw = pins.Files(this, files);
            fixed (WlFile* first = raw)
            {
                fixed (byte* text = Text(path))
                {
                    Check(Native.wl_world_load_map(Pointer, text, first, (nuint)raw.Length));
                }
            }
        }

        /// <summary>What may surprise the designer of the map that was last loaded, a line for each.</summary>
        public string MapWarnings()
        {
            byte* warnings;
            Check(Native.wl_world_map_warnings(Pointer, &warnings));
            string text = Decode(warnings);
            GC.KeepAlive(this);
            return text;
        }

        /// <summary>The tile that holds a point, or null outside the map.</summary>
        public TileRect? Locate(Vec2 point)
        {
            WlRect tile;
            Check(Native.wl_world_locate(Pointer, point.Raw, &tile));
            return tile.width == 0 ? (TileRect?)null : new TileRect(tile);
        }

        /// <summary>The first solid tile on the way from one point to another.</summary>
        public Cast CastRay(Vec2 from, Vec2 to)
        {
            var cast = new WlCast { size = (uint)sizeof(WlCast) };
            Check(Native.wl_world_cast_ray(Pointer, from.Raw, to.Raw, &cast));
            return new Cast(cast);
        }

        /// <summary>The first solid tile that an upright box meets as it moves. It slides along a floor without catching.</summary>
        public Cast CastBox(Vec2 centre, Vec2 size, Vec2 motion)
        {
            var cast = new WlCast { size = (uint)sizeof(WlCast) };
            Check(Native.wl_world_cast_box(Pointer, centre.Raw, size.Raw, motion.Raw, &cast));
            return new Cast(cast);
        }

        /// <summary>Sets the ambient temperature, in degrees Celsius.</summary>
        public void SetTemperature(float celsius) => Check(Native.wl_world_set_temperature(Pointer, celsius));

        /// <summary>Sets the velocity of the air that carries particles.</summary>
        public void SetWind(Vec2 wind) => Check(Native.wl_world_set_wind(Pointer, wind.Raw));
    }
}
