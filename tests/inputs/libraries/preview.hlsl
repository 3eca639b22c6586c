// dxc -T lib_6_10: `ClusterID` is an operation of the preview.
struct [raypayload] Payload { uint cluster : read(caller) : write(closesthit); };

[shader("closesthit")] void Hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.cluster = ClusterID();
}
