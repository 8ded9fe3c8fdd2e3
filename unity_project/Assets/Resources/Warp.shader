Shader "Theodore/Warp"
{
    Properties
    {
        _MainTex ("Face", 2D) = "black" {}
        _Rays ("Rays", 2D) = "black" {}
    }
    SubShader
    {
        Pass
        {
            Cull Off
            ZTest Always
            ZWrite Off
            Blend Off

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "UnityCG.cginc"
            #include "../Shaders/Warp.hlsl"
            ENDCG
        }
    }
}
