// dxc -T lib_6_8 -validator-version 1.8
RWStructuredBuffer<uint> Totals : register(u0);
groupshared uint Partial[8];

struct Batch { uint first; uint2 grid : SV_DispatchGrid; };
struct Item { uint value; };

[Shader("node")] [NodeLaunch("broadcasting")] [NodeIsProgramEntry] [NodeMaxDispatchGrid(16, 4, 1)]
[NumThreads(8, 1, 1)] [WaveSize(16, 64, 32)] [NodeLocalRootArgumentsTableIndex(2)]
void Split(DispatchNodeInputRecord<Batch> batch, uint lane : SV_GroupIndex,
           [MaxRecords(8)] [NodeID("Sum", 1)] NodeOutput<Item> items,
           [MaxRecordsSharedWith(items)] [NodeArraySize(4)] [AllowSparseNodes] EmptyNodeOutputArray Signals) {
    ThreadNodeOutputRecords<Item> record = items.GetThreadNodeOutputRecords(1);
    record.Get().value = batch.Get().first + lane;
    record.OutputComplete();
    Signals[1].GroupIncrementOutputCount(0);
}

[Shader("node")] [NodeLaunch("coalescing")] [NodeID("Sum", 1)] [NumThreads(8, 1, 1)]
void Gather([MaxRecords(8)] GroupNodeInputRecords<Item> items, uint lane : SV_GroupIndex) {
    Partial[lane] = lane < items.Count() ? items[lane].value : 0;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    InterlockedAdd(Totals[0], Partial[7 - lane]);
}

[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)]
[NodeShareInputOf("Sum", 1)]
void Watch(DispatchNodeInputRecord<Item> item) { Totals[1] = item.Get().value; }

[Shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(3)]
void Descend(ThreadNodeInputRecord<Item> item, [MaxRecords(1)] NodeOutput<Item> Descend) {
    Descend.GetThreadNodeOutputRecords(0).OutputComplete();
}
