package io.qpsim.codes;

/** The id of a conformance rule, such as {@code DDP-16}. Faults and drops name the rules that they enforce. */
public record Rule(String id) {
    @Override
    public String toString() {
        return id;
    }
}
