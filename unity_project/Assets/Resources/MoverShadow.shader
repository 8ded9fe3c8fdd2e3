Shader "Theodore/MoverShadow"
{
    SubShader
    {
        Pass
        {
            Cull Off
            ZTest Always
            ZWrite Off
            Blend One One
            BlendOp Max

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "UnityCG.cginc"
            #include "../Shaders/MoverShadow.hlsl"
            ENDCG
        }
    }
}
