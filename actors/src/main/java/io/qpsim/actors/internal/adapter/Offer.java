package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.Bytes;

/** What an application brings to a connection. */
public record Offer(Bytes privateData, int ird, int ord) {
    public static final Offer NOTHING = new Offer(Bytes.EMPTY, 0, 0);

    public QpAttributes asDepths() {
        return QpAttributes.NONE.with(QpAttribute.MAX_DEST_RD_ATOMIC, ird).with(QpAttribute.MAX_QP_RD_ATOMIC, ord);
    }

    public void requireWithin(DeviceProfile profile) {
        Checks.requireWithin(ird, 0, profile.limits().ird(), "IRD");
        Checks.requireWithin(ord, 0, profile.limits().ord(), "ORD");
    }
}
