package io.qpsim.scenarios.internal.steps;

import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;

/** Gives each work request its SGEs. */
public sealed interface Buffer {
    List<Sge> of(Player player, ProtectionDomain pd);

    /** A part of a named region. With no size, it is the rest of it. */
    record Range(Ref<MemoryRegion> ref, long offset, Optional<Long> size) {
        Sge sge(Player player) {
            MemoryRegion region = player.get(ref);
            return region.sge(offset, size.orElse(Math.max(0, region.size() - offset)));
        }

        MemoryRegion regionHolding(Player player, long length) {
            MemoryRegion region = player.get(ref);
            if (offset < 0 || offset > region.size() - length) {
                throw new StepFailure(length + " bytes at offset " + offset + " do not fit in " + ref.name()
                        + ", which has " + region.size());
            }
            return region;
        }
    }

    record Local(Range range, Optional<Bytes> toStore) implements Buffer {
        @Override
        public List<Sge> of(Player player, ProtectionDomain pd) {
            toStore.ifPresent(
                    bytes -> range.regionHolding(player, bytes.length()).write(range.offset, bytes));
            return List.of(range.sge(player));
        }
    }

    record Sink(long length, boolean ofRead) implements Buffer {
        @Override
        public List<Sge> of(Player player, ProtectionDomain pd) {
            return List.of(player.application().buffers.sink(pd, length, ofRead));
        }
    }

    record Source(Contents contents) implements Buffer {
        @Override
        public List<Sge> of(Player player, ProtectionDomain pd) {
            return List.of(player.application().buffers.source(pd, contents));
        }
    }

    record Pieces(List<Buffer> pieces) implements Buffer {
        @Override
        public List<Sge> of(Player player, ProtectionDomain pd) {
            return pieces.stream()
                    .flatMap(piece -> piece.of(player, pd).stream())
                    .toList();
        }
    }

    record WithKey(Buffer buffer, Operand<MemoryKey> lkey) implements Buffer {
        @Override
        public List<Sge> of(Player player, ProtectionDomain pd) {
            return buffer.of(player, pd).stream()
                    .map(sge -> new Sge(sge.address(), sge.length(), lkey.in(player)))
                    .toList();
        }
    }
}
