package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.destroying;
import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.AddressHandle;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.RegionOptions;
import java.util.Map;
import java.util.Set;

/** Protection domains and what they alone govern: regions, windows and address handles. */
final class MemoryCalls {
    static final ObjectTable.Type<Pd> PD = new ObjectTable.Type<>(ObjectTable.Kind.PD, Pd.class);
    static final ObjectTable.Type<Region> REGION = new ObjectTable.Type<>(ObjectTable.Kind.REGION, Region.class);
    static final ObjectTable.Type<Window> WINDOW = new ObjectTable.Type<>(ObjectTable.Kind.WINDOW, Window.class);
    static final ObjectTable.Type<AddressHandle> AH = new ObjectTable.Type<>(ObjectTable.Kind.AH, AddressHandle.class);

    record Pd(ProtectionDomain verbs, DeviceCalls.Context context) {}

    static final class Region {
        final MemoryRegion verbs;
        private long start;
        private Set<Access> access;

        Region(MemoryRegion verbs, long start, Set<Access> access) {
            this.verbs = verbs;
            this.start = start;
            this.access = access;
        }
    }

    record Window(MemoryWindow verbs, boolean isOfOneQp) {}

    private MemoryCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                plain("alloc_pd", MemoryCalls::allocPd),
                destroying("dealloc_pd", PD),
                named("reg_mr", MemoryCalls::register),
                plain("rereg_mr", MemoryCalls::reregister),
                destroying("dereg_mr", REGION),
                named("alloc_mw", MemoryCalls::allocWindow),
                destroying("dealloc_mw", WINDOW),
                plain("create_ah", MemoryCalls::createAddressHandle),
                destroying("destroy_ah", AH));
    }

    private static void allocPd(ProgramProcess process, Request request) {
        long address = request.word();
        DeviceCalls.Context context = process.objects.get(request.word(), DeviceCalls.CONTEXT);
        ProtectionDomain pd = process.host.allocPd();
        process.objects.put(address, PD, new Pd(pd, context), pd, pd::dealloc);
    }

    private static Reply register(ProgramProcess process, Request request) {
        long address = request.word();
        ProtectionDomain pd = process.objects.get(request.word(), PD).verbs;
        long start = request.word();
        long length = request.word();
        long iova = request.word();
        Set<Access> access = Abi.access(request.word());
        MemoryRegion region =
                pd.register(RegionOptions.of(length, access).at(iova).over(process.memory.view(start, length, access)));
        MemoryKey key = region.remote().rkey();
        process.keys.put(key.bits(), key);
        process.objects.put(address, REGION, new Region(region, start, access), region, () -> {
            region.deregister();
            process.keys.remove(key.bits());
        });
        return Reply.of(key.bits());
    }

    private static void reregister(ProgramProcess process, Request request) {
        Region region = process.objects.get(request.word(), REGION);
        ProtectionDomain pd = process.objects.get(request.word(), PD).verbs;
        boolean changesAccess = request.flag();
        long flags = request.word();
        Set<Access> access = changesAccess ? Abi.access(flags) : region.access;
        boolean moves = request.flag();
        long start = moves ? request.word() : region.start;
        long length = moves ? request.word() : region.verbs.size();
        region.verbs.reregister(RegionOptions.of(length, access)
                .at(moves ? start : region.verbs.remote().address())
                .over(process.memory.view(start, length, access)));
        region.verbs.reregister(pd, access);
        region.start = start;
        region.access = access;
    }

    private static Reply allocWindow(ProgramProcess process, Request request) {
        long address = request.word();
        ProtectionDomain pd = process.objects.get(request.word(), PD).verbs;
        int type = request.number();
        Checks.requireWithin(type, 1, 2, "a window's type");
        MemoryWindow window = pd.allocWindow();
        process.objects.put(address, WINDOW, new Window(window, type == 2), window, window::dealloc);
        return Reply.of(window.remote().rkey().bits());
    }

    private static void createAddressHandle(ProgramProcess process, Request request) {
        long address = request.word();
        AddressHandle handle =
                process.objects.get(request.word(), PD).verbs.createAddressHandle(Abi.path(process.host, request));
        process.objects.put(address, AH, handle, handle, handle::destroy);
    }
}
