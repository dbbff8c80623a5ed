using UnityEngine;
using Woundline;
using Woundline.Unity;

/// <summary>Put this on your character. A mine goes off beside its feet.</summary>
public sealed class Mine : MonoBehaviour
{
    private WoundlineWorld woundline;
    private BodyId body;

    private void Start()
    {
        Vec2 feet = transform.position.ToVec2();
        woundline = new GameObject("Woundline").AddComponent<WoundlineWorld>();
        woundline.Settings = System.FormattableString.Invariant($"terrain.origin = [{feet.X - 128}, {feet.Y - 8}]");
        woundline.World.Fill(new TileRect(0, 0, 256, 8), "dirt"); // the ground, up to its feet
        body = woundline.World.Bodies.Spawn("human", feet);
        woundline.Happened += (in WorldEvent happened) =>
        {
            if (happened.Kind == EventKind.Wounded)
            {
                Debug.Log($"{happened.PartName} takes {happened.Amount:F0} damage");
            }
        };
        woundline.World.Explode("mine", (feet.X + 3, feet.Y + 0.5f));
    }

    private void Update() => woundline.World.Bodies.Move(body, transform.position.ToVec2());
}
