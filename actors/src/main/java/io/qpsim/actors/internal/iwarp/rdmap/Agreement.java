package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import java.util.Set;

/**
 * What MPA start-up has settled, for one end.
 *
 * @param rtr the ready-to-receive message that an initiator sends, or those that a responder may get
 */
public record Agreement(
        boolean initiator, MpaMode sending, MpaMode receiving, int ird, int ord, Set<DeviceProfile.Rtr> rtr) {}
