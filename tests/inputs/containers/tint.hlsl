// dxc -T ps_6_0 -DSCALE=2 -validator-version 1.8 -Zs -Fd tint.pdb
float4 main(float4 colour : COLOR) : SV_Target { return colour * SCALE; }
