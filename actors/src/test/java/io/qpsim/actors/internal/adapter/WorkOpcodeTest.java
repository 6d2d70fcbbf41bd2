package io.qpsim.actors.internal.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.verbs.Operation;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkOpcodeTest {
    @Test
    void eachOperationHasOneRow() {
        assertThat(WorkOpcode.values())
                .extracting("type")
                .containsExactlyInAnyOrder(recordsOf(Operation.class).toArray());
    }

    /** The compiler's is final. It may show a set's order or a hash code, and so make equal runs differ. */
    @Test
    void eachOperationSaysWhatItIsInWordsOfItsOwn() {
        assertThat(recordsOf(Operation.class))
                .isNotEmpty()
                .allSatisfy(type -> assertThat(
                                Modifier.isFinal(type.getMethod("toString").getModifiers()))
                        .as("%s has the toString that the compiler writes", type.getSimpleName())
                        .isFalse());
    }

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(WorkOpcodeTest::recordsOf)
                : Stream.of(type);
    }
}
