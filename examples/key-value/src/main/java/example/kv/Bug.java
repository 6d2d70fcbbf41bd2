package example.kv;

/** A mistake that the {@link Server} makes on request. */
enum Bug {
    NONE,
    /** It replies, which returns the client's credit, before it has posted the receive that the credit stands for. */
    EARLY_CREDIT,
    /** It remembers its replies for each connection, so a request that is sent again on the next is applied twice. */
    FORGETS_ON_RECONNECT
}
