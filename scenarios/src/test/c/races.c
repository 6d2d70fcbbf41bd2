/* Mistakes that people make, which pass in most runs. With -DFIXED each must pass in every run. */
#include "link.h"

#include <pthread.h>
#include <unistd.h>

#ifdef FIXED
enum { IS_FIXED = true };
#else
enum { IS_FIXED = false };
#endif

static struct link own;

static void connect_with_receives(const char *peer, int count)
{
    prepare(&own, peer);
    for (int slot = 0; slot < count; slot++)
        post_receive(&own, slot);
    establish(&own);
}

static void end(bool heard_last)
{
    if (!heard_last)
        await_disconnect(&own);
    tear_down(&own);
}

/* It trusts that a short pause is enough for the adapter to have read the buffer. */
static void reuses_a_buffer(const char *peer)
{
    connect_with_receives(peer, 2);
    for (char message = 0; message < 2; message++) {
        if (peer) {
            memset(own.slots[2], 'a' + message, SLOT);
            post_send(&own, 2);
            if (IS_FIXED)
                await_send(&own);
            else
                usleep(5);
        } else {
            await_receive(&own);
            CHECK(own.slots[(int)message][0] == 'a' + message);
        }
    }
    end(!peer);
}

/* A completion that comes between the poll and the arming raises no event. */
static void loses_a_wake_up(const char *peer)
{
    struct ibv_cq *cq;
    struct ibv_wc wc;
    void *unused;

    connect_with_receives(peer, 1);
    if (peer)
        post_send(&own, 1);
    while (!peer && !ibv_poll_cq(own.id->recv_cq, 1, &wc)) {
        CHECK(!ibv_req_notify_cq(own.id->recv_cq, 0));
        if (IS_FIXED && ibv_poll_cq(own.id->recv_cq, 1, &wc))
            break;
        CHECK(!ibv_get_cq_event(own.id->recv_cq_channel, &cq, &unused));
        ibv_ack_cq_events(cq, 1);
    }
    end(!peer);
}

static _Atomic bool is_closing;

static void *keep_alive(void *qp)
{
    for (int slot = 1; slot < SLOTS && !is_closing; slot++) {
        struct ibv_sge sge = {(uintptr_t)own.slots[slot], SLOT, own.mr->lkey};
        struct ibv_recv_wr wr = {.sg_list = &sge, .num_sge = 1}, *bad;

        ibv_post_recv(qp, &wr, &bad);
        usleep(3);
    }
    return NULL;
}

/* A flag does not stop a thread that has already looked at it. */
static void destroys_under_a_post(const char *peer)
{
    pthread_t thread;

    connect_with_receives(peer, 1);
    if (peer) {
        pthread_create(&thread, NULL, keep_alive, own.id->qp);
        usleep(10);
        is_closing = true;
        if (IS_FIXED)
            pthread_join(thread, NULL);
        tear_down(&own);
        if (!IS_FIXED)
            pthread_join(thread, NULL);
    } else {
        end(false);
    }
}

/* The answer to one request invites the next, so the receive must be back before the answer goes. */
static void reposts_after_answering(const char *peer)
{
    connect_with_receives(peer, 1);
    for (int round = 0; round < 4; round++) {
        if (peer)
            post_send(&own, 1);
        await_receive(&own);
        if (peer || IS_FIXED)
            post_receive(&own, 0);
        if (!peer)
            post_send(&own, 1);
        if (!peer && !IS_FIXED)
            post_receive(&own, 0);
    }
    end(peer);
}

/* It takes the answer to mean that its own Send has completed, though the Ack may come later, or be lost. */
static void expects_completions_in_order(const char *peer)
{
    struct ibv_wc wc;

    connect_with_receives(peer, 1);
    if (peer)
        post_send(&own, 1);
    await_receive(&own);
    if (!peer)
        post_send(&own, 1);
    else if (IS_FIXED)
        await_send(&own);
    else
        CHECK(ibv_poll_cq(own.id->send_cq, 1, &wc) == 1);
    end(peer);
}

/* On iWARP a Send completes before the peer has it, and on any transport a destroyed QP resends nothing. */
static void leaves_before_the_send_is_done(const char *peer)
{
    connect_with_receives(peer, 1);
    if (peer) {
        post_send(&own, 1);
        usleep(100);
    } else {
        await_receive(&own);
    }
    end(!peer || !IS_FIXED);
}

int main(int count, char **words)
{
    static const struct test_case cases[] = {
        CASE(reuses_a_buffer),
        CASE(loses_a_wake_up),
        CASE(destroys_under_a_post),
        CASE(reposts_after_answering),
        CASE(expects_completions_in_order),
        CASE(leaves_before_the_send_is_done),
        {0},
    };

    return run_case(cases, count, words);
}
