// In Resources, so that a build keeps it although no asset names it.
Shader "Woundline/Quads"
{
    Properties
    {
        _MainTex ("Shapes", 2D) = "white" {}
        _DstBlend ("Destination blend", Float) = 10
        _ZTest ("Depth test", Float) = 4
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" }
        Blend SrcAlpha [_DstBlend]
        ZTest [_ZTest]
        ZWrite Off
        Cull Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment shade
            #include "UnityCG.cginc"

            sampler2D _MainTex;

            struct Corner { float4 position : POSITION; half4 colour : COLOR; float2 uv : TEXCOORD0; };
            struct Pixel { float4 position : SV_POSITION; half4 colour : COLOR; float2 uv : TEXCOORD0; };

            Pixel place(Corner corner)
            {
                Pixel pixel;
                pixel.position = UnityObjectToClipPos(corner.position);
                pixel.colour = corner.colour;
                #ifndef UNITY_COLORSPACE_GAMMA
                pixel.colour.rgb = GammaToLinearSpace(corner.colour.rgb);
                #endif
                pixel.uv = corner.uv;
                return pixel;
            }

            half4 shade(Pixel pixel) : SV_Target
            {
                return tex2D(_MainTex, pixel.uv) * pixel.colour;
            }
            ENDCG
        }
    }
}
