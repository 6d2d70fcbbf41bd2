/* What the test programs share: one connection, with a registered buffer at each end. */
#ifndef LINK_H
#define LINK_H

#include <rdma/rdma_verbs.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(ok) \
    do { \
        if (!(ok)) { \
            (void)fprintf(stderr, "line %d: %s\n", __LINE__, #ok); \
            exit(1); \
        } \
    } while (0)

enum { SLOT = 64, SLOTS = 16 };

struct link {
    struct rdma_cm_id *listener, *id;
    struct ibv_mr *mr;
    bool is_down;
    char slots[SLOTS][SLOT];
};

/* Stops before the accept or the connect, so that receives can be posted. Without a peer it is the server. */
static inline void prepare(struct link *link, const char *peer)
{
    struct rdma_addrinfo hints = {.ai_port_space = RDMA_PS_TCP, .ai_flags = peer ? 0 : RAI_PASSIVE}, *address;
    struct ibv_qp_init_attr qp = {.cap = {SLOTS, SLOTS, 1, 1, 0}, .qp_type = IBV_QPT_RC};

    CHECK(!rdma_getaddrinfo(peer ? peer : "0.0.0.0", "7471", &hints, &address));
    CHECK(!rdma_create_ep(peer ? &link->id : &link->listener, address, NULL, &qp));
    rdma_freeaddrinfo(address);
    CHECK(peer || (!rdma_listen(link->listener, 1) && !rdma_get_request(link->listener, &link->id)));
    link->mr = ibv_reg_mr(link->id->pd, link->slots, sizeof link->slots,
                          IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ);
    CHECK(link->mr);
}

static inline void establish(struct link *link)
{
    CHECK(!(link->listener ? rdma_accept(link->id, NULL) : rdma_connect(link->id, NULL)));
    /* If the RTU is lost, the peer's DREQ may come in its place. */
    link->is_down = link->id->event->event == RDMA_CM_EVENT_DISCONNECTED;
}

static inline void post_receive(struct link *link, int slot)
{
    CHECK(!rdma_post_recv(link->id, link->slots[slot], link->slots[slot], SLOT, link->mr));
}

static inline void post_send(struct link *link, int slot)
{
    CHECK(!rdma_post_send(link->id, NULL, link->slots[slot], SLOT, link->mr, IBV_SEND_SIGNALED));
}

static inline void await_receive(struct link *link)
{
    struct ibv_wc wc;

    CHECK(rdma_get_recv_comp(link->id, &wc) == 1 && wc.status == IBV_WC_SUCCESS);
}

static inline void await_send(struct link *link)
{
    struct ibv_wc wc;

    CHECK(rdma_get_send_comp(link->id, &wc) == 1 && wc.status == IBV_WC_SUCCESS);
}

/* The last Ack may be lost, so the side that hears last ends the connection, and the other waits for that. */
static inline void await_disconnect(struct link *link)
{
    struct rdma_cm_event *event;

    if (link->is_down)
        return;
    CHECK(!rdma_get_cm_event(link->id->channel, &event) && event->event == RDMA_CM_EVENT_DISCONNECTED);
    rdma_ack_cm_event(event);
    link->is_down = true;
}

static inline void tear_down(struct link *link)
{
    if (!link->is_down)
        rdma_disconnect(link->id);
    rdma_destroy_ep(link->id);
    rdma_dereg_mr(link->mr);
    if (link->listener)
        rdma_destroy_ep(link->listener);
}

struct test_case {
    const char *name;
    void (*run)(const char *peer);
};

#define CASE(name) \
    { \
#name, name \
    }

/* PROGRAM CASE [PEER] */
static inline int run_case(const struct test_case *cases, int count, char **words)
{
    for (; count > 1 && cases->name; cases++) {
        if (!strcmp(cases->name, words[1])) {
            cases->run(words[2]);
            return 0;
        }
    }
    return 64;
}

#endif
