package io.qpsim.actors.internal.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.verbs.Operation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkOpcodeTest {
    @Test
    void eachOperationHasOneRow() {
        assertThat(WorkOpcode.values())
                .extracting("type")
                .containsExactlyInAnyOrder(recordsOf(Operation.class).toArray());
    }

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(WorkOpcodeTest::recordsOf)
                : Stream.of(type);
    }
}
