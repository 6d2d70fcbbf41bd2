package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.Buffer;
import io.qpsim.scenarios.internal.steps.MemoryStep;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.RegionOptions;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the steps of regions and windows. */
final class MemoryReader {
    private static final Key<Access> ACCESS =
            Values.ACCESS.key("access", "What the key allows.").list();
    private static final Key<Long> TYPE =
            Values.number(1, 2).key("type", "1 serves every QP of the PD; 2, the default, only the one that binds it.");
    private static final Key<Boolean> FENCE =
            Values.FLAG.key("fence", "Whether to wait until all earlier requests have completed.");
    private static final Key<Boolean> FAST_REG = Values.FLAG.key(
            "fast_reg",
            "Whether it is registered as a kernel protocol does, and so can be invalidated on RoCE and InfiniBand.");
    private static final Key<Long> IOVA = Values.BITS.key("iova", "The address of its first byte (the host's choice).");
    private static final List<Key<Contents>> CONTENTS = List.of(Payloads.DATA, Payloads.HEX, Payloads.PATTERN);

    private MemoryReader() {}

    static List<StepKind> kinds() {
        Key<String> name = NAME.required();
        return List.of(
                StepKind.call("reg_mr", "Register a memory region.")
                        .reads(
                                Form.of(name, SIZE, ACCESS, PD, FAST_REG, IOVA)
                                        .and(CONTENTS)
                                        .and(Payloads.TIMES),
                                MemoryReader::register),
                StepKind.call("rereg_mr", "Give a region other rights or another PD, under the same key.")
                        .reads(
                                Form.of(name, ACCESS.required(), PD),
                                keys -> new MemoryStep.Reregister(
                                        keys.ref(NAME, Kind.REGION),
                                        keys.optionalRef(PD, Kind.PD),
                                        Set.copyOf(keys.node(ACCESS).isNothing() ? List.of() : keys.each(ACCESS)))),
                StepKind.call("dereg_mr", "Deregister a memory region.")
                        .reads(Form.of(name), keys -> new MemoryStep.Deregister(keys.ref(NAME, Kind.REGION))),
                StepKind.call("alloc_mw", "Allocate a memory window.")
                        .reads(Form.of(name, PD, TYPE), MemoryReader::allocWindow),
                StepKind.call("dealloc_mw", "Free a memory window.")
                        .reads(Form.of(name), keys -> new MemoryStep.DeallocWindow(keys.ref(NAME, Kind.WINDOW))),
                StepKind.call("bind_mw", "Bind a window to a part of a region.")
                        .reads(Form.of(name, LOCAL.required(), SIZE, ACCESS, QP, SIGNALED, WR_ID), MemoryReader::bind),
                StepKind.call("invalidate", "Revoke the key of a window or a region.")
                        .reads(
                                Form.of(NAME, LOCAL, QP, SIGNALED, FENCE, WR_ID),
                                keys -> new MemoryStep.Invalidate(
                                        keys.ref(keys.either(NAME, LOCAL), Kind.MEMORY),
                                        posting(keys, keys.getOr(FENCE, false)))));
    }

    private static Set<Access> access(Keys keys, Set<Access> otherwise) {
        return keys.has(ACCESS) ? Set.copyOf(keys.each(ACCESS)) : otherwise;
    }

    private static Step register(Keys keys) {
        String name = keys.get(NAME);
        Ref<MemoryRegion> ref = keys.declare(Kind.REGION, name);
        keys.declare(Kind.MEMORY, name);
        Ref<ProtectionDomain> pd = keys.ref(PD, Kind.PD, "pd");
        Optional<Contents> contents = Payloads.read(keys, CONTENTS);
        long size = keys.has(SIZE) || contents.isEmpty()
                ? keys.get(SIZE)
                : contents.get().length();
        if (!keys.scope.variables().areIncomplete()
                && contents.filter(given -> given.length() > size).isPresent()) {
            throw keys.error(
                    SIZE, "the region is smaller than its " + contents.get().length() + " bytes of contents");
        }
        RegionOptions options =
                RegionOptions.of(size, access(keys, Set.of(Access.LOCAL_WRITE))).named(name);
        options = keys.optional(IOVA).map(options::at).orElse(options);
        return new MemoryStep.Register(
                ref, pd, contents, keys.getOr(FAST_REG, false) ? options.fastRegistered() : options);
    }

    private static Step allocWindow(Keys keys) {
        return new MemoryStep.AllocWindow(
                keys.declare(Kind.WINDOW, keys.get(NAME)), keys.ref(PD, Kind.PD, "pd"), keys.getOr(TYPE, 2L) == 2);
    }

    private static Step bind(Keys keys) {
        Ref<Application.Window> window = keys.ref(NAME, Kind.WINDOW);
        keys.declare(Kind.MEMORY, window.name());
        Buffer.Range range = References.local(keys, keys.optional(SIZE));
        Set<Access> access = access(keys, Set.of(Access.REMOTE_READ, Access.REMOTE_WRITE));
        return new MemoryStep.Bind(window, range, access, posting(keys, false));
    }

    private static MemoryStep.Posting posting(Keys keys, boolean fenced) {
        boolean inRts = !keys.scope.isIwarp() && !keys.has(ERRNO);
        return new MemoryStep.Posting(
                keys.qp(),
                fenced || keys.has(SIGNALED),
                inRts,
                keys.getOr(SIGNALED, false),
                fenced,
                keys.optional(WR_ID));
    }
}
