package io.qpsim.scenarios.internal.steps;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.verbs.QueuePair;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A value that a step uses, and that may be known only when it runs, as an address or a QP's number is. */
public sealed interface Operand<T> {
    T in(Player player);

    default <U> Operand<U> map(Function<T, U> part) {
        return new Derived<>(this, part);
    }

    record Fixed<T>(T value) implements Operand<T> {
        @Override
        public T in(Player player) {
            return value;
        }
    }

    /** An object that the step has waited for. */
    record Named<T>(Ref<T> ref) implements Operand<T> {
        @Override
        public T in(Player player) {
            return player.get(ref);
        }
    }

    /** The default one is made on first use. */
    record OwnQp(Ref<Application.Qp> ref) implements Operand<QueuePair> {
        @Override
        public QueuePair in(Player player) {
            return player.qp(ref).verbs;
        }
    }

    record Derived<S, T>(Operand<S> whole, Function<S, T> part) implements Operand<T> {
        @Override
        public T in(Player player) {
            return part.apply(whole.in(player));
        }
    }

    record Combined<A, B, T>(Operand<A> first, Operand<B> second, BiFunction<A, B, T> both) implements Operand<T> {
        @Override
        public T in(Player player) {
            return both.apply(first.in(player), second.in(player));
        }
    }
}
