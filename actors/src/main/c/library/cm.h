/* What the files of librdmacm share. */
#ifndef QPSIM_CM_H
#define QPSIM_CM_H

#include "verbs.h"

#include <rdma/rdma_cma.h>

#pragma GCC visibility push(hidden)

struct id {
    struct rdma_cm_id cm;
    /* It has a channel of its own, and each call waits for its event. */
    bool is_synchronous;
    uint32_t events_given, events_acknowledged;
    struct ibv_sa_path_rec path;
    /* Of a listener from rdma_create_ep: the QP that each request gets. */
    bool gives_qps;
    struct ibv_qp_init_attr qp_to_give;
};

/* The context that all ids share. */
struct ibv_context *cm_device(void);
/* Brings the id's addresses and its device up to date. */
void refresh(struct rdma_cm_id *id);
/* Ends a call that an event answers: returns its -1 or 0, and for a synchronous id, that of the event. */
int complete(struct rdma_cm_id *id, int error);

#pragma GCC visibility pop

#endif
