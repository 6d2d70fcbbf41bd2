package io.qpsim.streams.internal.inspect.replay;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The simulated host's memory: a region for each of its keys in the capture, at the captured addresses and just large
 * enough. Its keys come from the seed, so steps name the regions.
 */
final class Regions {
    private static final long LARGEST = 1L << 40;

    private static final class Span {
        long start;
        long end;

        Span(long start, long end) {
            this.start = start;
            this.end = end;
        }
    }

    private final Map<Long, Span> byKey = new LinkedHashMap<>();
    private final Set<Long> forbidden = new HashSet<>();
    private final Set<Long> invalidated = new HashSet<>();

    /** An access of no bytes is not checked, so it needs no region. */
    void cover(long key, long address, long length) {
        if (length > 0) {
            Span span = byKey.computeIfAbsent(key, unused -> new Span(address, address + length));
            span.start = Long.compareUnsigned(address, span.start) < 0 ? address : span.start;
            span.end = Long.compareUnsigned(address + length, span.end) > 0 ? address + length : span.end;
        }
    }

    /** Makes sure that the key has a region. A new one ends a byte short of the access. */
    void fallShort(long key, long address, long length) {
        if (!byKey.containsKey(key)) {
            cover(key, length > 1 ? address : address - 1, Math.max(1, length - 1));
        }
    }

    /** The region allows the peer nothing. */
    void forbid(long key) {
        forbidden.add(key);
    }

    /** Call it after every {@link #cover}. */
    void allowInvalidation(long key) {
        byKey.putIfAbsent(key, new Span(0, 1));
        invalidated.add(key);
    }

    boolean has(long key) {
        return byKey.containsKey(key);
    }

    /** As the simulated host names the place. */
    String local(long key, long address) {
        long offset = address - requireNonNull(byKey.get(key)).start;
        return name(key) + (offset == 0 ? "" : (offset > 0 ? "+" : "") + offset);
    }

    String remote(long key, long address) {
        return ScenarioText.HOST + "." + local(key, address);
    }

    String remoteKey(long key) {
        return ScenarioText.HOST + "." + name(key);
    }

    void register(ScenarioText text, boolean iwarp) throws CannotReplay {
        for (Map.Entry<Long, Span> region : byKey.entrySet()) {
            long key = region.getKey();
            Span span = region.getValue();
            if (Long.compareUnsigned(span.end - span.start, LARGEST) > 0) {
                throw new CannotReplay("the accesses with the key " + Mapping.hex(key)
                        + " span more than a region's 1 TiB; cut out a shorter part with editcap -r");
            }
            Mapping keys = new Mapping()
                    .put("name", name(key))
                    .put("iova", Mapping.hex(span.start))
                    .put("size", span.end - span.start)
                    .put(
                            "access",
                            forbidden.contains(key)
                                    ? "[local_write]"
                                    : "[local_write, remote_write, remote_read, remote_atomic]");
            text.host("reg_mr", invalidated.contains(key) && !iwarp ? keys.put("fast_reg", true) : keys);
        }
    }

    private static String name(long key) {
        return "key_" + Long.toHexString(key);
    }
}
