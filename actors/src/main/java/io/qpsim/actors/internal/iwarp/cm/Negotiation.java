package io.qpsim.actors.internal.iwarp.cm;

import static io.qpsim.streams.internal.codec.iwarp.MpaFrame.Enhanced.UNNEGOTIATED;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.iwarp.rdmap.Agreement;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import java.util.Set;

/** Builds the start-up frames, and works out what they settle (RFC 5044 7.1, RFC 6581 9). */
record Negotiation(DeviceProfile profile) {
    MpaFrame request(Offer offer) {
        DeviceProfile.Mpa mpa = profile.mpa();
        MpaFrame.Enhanced enhanced = mpa.revision() < 2
                ? null
                : new MpaFrame.Enhanced(
                        offer.ird(),
                        offer.ord(),
                        mpa.peerToPeer(),
                        mpa.peerToPeer() ? Set.copyOf(mpa.rtr()) : Set.of());
        return new MpaFrame(false, mpa.markers(), mpa.crc(), false, mpa.revision(), enhanced, offer.privateData());
    }

    MpaFrame reply(MpaFrame request, Offer offer, boolean reject) {
        MpaFrame.Enhanced theirs = request.enhanced();
        MpaFrame.Enhanced ours = null;
        if (theirs != null) {
            Set<DeviceProfile.Rtr> rtr = Set.of();
            if (theirs.peerToPeer()) {
                rtr = firstShared(theirs)
                        .map(Set::of)
                        .orElse(Set.copyOf(profile.mpa().rtr()));
            }
            int ird = Math.max(offer.ird(), rtr.contains(DeviceProfile.Rtr.READ) ? 1 : 0);
            ours = new MpaFrame.Enhanced(
                    theirs.ord() == UNNEGOTIATED ? UNNEGOTIATED : ird,
                    theirs.ird() == UNNEGOTIATED ? UNNEGOTIATED : Math.min(offer.ord(), theirs.ird()),
                    theirs.peerToPeer(),
                    rtr);
        }
        return new MpaFrame(
                true,
                profile.mpa().markers(),
                profile.mpa().crc() || request.crc(),
                reject,
                request.revision(),
                ours,
                offer.privateData());
    }

    Agreement ofResponder(MpaFrame request, MpaFrame reply, Offer offer) {
        MpaFrame.Enhanced ours = requireNonNullElse(
                reply.enhanced(), new MpaFrame.Enhanced(UNNEGOTIATED, UNNEGOTIATED, false, Set.of()));
        return new Agreement(
                false,
                MpaMode.agreed(reply, request),
                MpaMode.agreed(request, reply),
                ours.ird() == UNNEGOTIATED ? offer.ird() : ours.ird(),
                ours.ord() == UNNEGOTIATED ? offer.ord() : ours.ord(),
                ours.rtr());
    }

    /** Why an initiator cannot go on after this Reply. */
    Optional<ProtocolFault> objection(MpaFrame request, MpaFrame reply) {
        MpaFrame.Enhanced theirs = reply.enhanced();
        if (theirs == null || request.enhanced() == null) {
            return Optional.empty();
        }
        if (theirs.ord() != UNNEGOTIATED && theirs.ord() > profile.limits().ird()) {
            return Optional.of(ProtocolFault.of(Condition.INSUFFICIENT_IRD, Rules.MPA2_7_INITIATOR_IRD));
        }
        boolean usable = theirs.peerToPeer() == request.enhanced().peerToPeer()
                && (!theirs.peerToPeer() || firstShared(theirs).isPresent());
        return usable
                ? Optional.empty()
                : Optional.of(ProtocolFault.of(Condition.NO_MATCHING_RTR, Rules.MPA2_13_SETUP_ERROR));
    }

    Agreement ofInitiator(MpaFrame request, MpaFrame reply, Offer offer) {
        MpaFrame.Enhanced theirs = reply.enhanced();
        MpaMode sending = MpaMode.agreed(request, reply);
        MpaMode receiving = MpaMode.agreed(reply, request);
        if (theirs == null) {
            // Before revision 2, Chelsio's peer2peer setting opens with an empty Read and asks nobody.
            return new Agreement(
                    true,
                    sending,
                    receiving,
                    offer.ird(),
                    offer.ord(),
                    profile.mpa().peerToPeer() ? Set.of(DeviceProfile.Rtr.READ) : Set.of());
        }
        return new Agreement(
                true,
                sending,
                receiving,
                theirs.ord() == UNNEGOTIATED ? offer.ird() : Math.max(offer.ird(), theirs.ord()),
                Math.min(offer.ord(), theirs.ird()),
                firstShared(theirs).map(Set::of).orElse(Set.of()));
    }

    /** The peer's frame as an application is shown it: the depths that would suit the peer. */
    Offer shown(MpaFrame peer) {
        MpaFrame.Enhanced theirs = peer.enhanced();
        Bytes data = peer.privateData();
        if (profile.cm().has(DeviceProfile.Bug.SHORT_LENGTH)) {
            data = data.slice(0, data.length() & 0xFF);
        }
        if (theirs != null) {
            return new Offer(data, theirs.ord(), theirs.ird());
        }
        return profile.mpa().assumesDepths()
                ? new Offer(data, profile.limits().ird(), profile.limits().ord())
                : new Offer(data, 0, 0);
    }

    private Optional<DeviceProfile.Rtr> firstShared(MpaFrame.Enhanced theirs) {
        return profile.mpa().rtr().stream().filter(theirs.rtr()::contains).findFirst();
    }
}
