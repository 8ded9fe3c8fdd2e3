Shader "Theodore/Surface"
{
    Properties
    {
        _MainTex ("Pattern", 2D) = "red" {}
    }
    SubShader
    {
        Pass
        {
            Cull Back
            ZTest LEqual
            ZWrite On
            Blend Off

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "UnityCG.cginc"
            #include "../Shaders/Surface.hlsl"
            ENDCG
        }
    }
}
