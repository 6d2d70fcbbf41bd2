/* What qpsim lacks. Each call fails in the way that its manual gives, and says so. None looks at its arguments. */
#include "qpsim.h"

#include <stdio.h>
#include <unistd.h>

int unsupported(const char *what)
{
    dprintf(STDERR_FILENO, "qpsim: %s is not supported\n", what);
    errno = EOPNOTSUPP;
    return EOPNOTSUPP;
}

#define GIVES_ERRNO(name) \
    int name(void) \
    { \
        return unsupported(#name); \
    }
#define GIVES_MINUS_ONE(name) \
    long name(void) \
    { \
        return fail_with(unsupported(#name)); \
    }
#define GIVES_NULL(name) \
    void *name(void) \
    { \
        unsupported(#name); \
        return NULL; \
    }

GIVES_NULL(ibv_import_device)
GIVES_NULL(ibv_import_dm)
GIVES_NULL(ibv_import_mr)
GIVES_NULL(ibv_import_pd)
GIVES_NULL(ibv_reg_dmabuf_mr)

GIVES_ERRNO(ibv_query_ece)
GIVES_ERRNO(ibv_set_ece)
GIVES_ERRNO(ibv_unimport_dm)
GIVES_ERRNO(ibv_unimport_mr)
GIVES_ERRNO(ibv_unimport_pd)
GIVES_ERRNO(ibv_resolve_eth_l2_from_gid)
GIVES_ERRNO(ibv_dofork_range)
GIVES_ERRNO(ibv_dontfork_range)
GIVES_ERRNO(ibv_register_driver)
GIVES_ERRNO(ibv_copy_ah_attr_from_kern)
GIVES_ERRNO(ibv_copy_path_rec_from_kern)
GIVES_ERRNO(ibv_copy_path_rec_to_kern)
GIVES_ERRNO(ibv_copy_qp_attr_from_kern)

GIVES_MINUS_ONE(rdma_get_remote_ece)
GIVES_MINUS_ONE(rdma_set_local_ece)
GIVES_MINUS_ONE(rdma_reject_ece)

/* rsockets */
GIVES_MINUS_ONE(raccept)
GIVES_MINUS_ONE(rbind)
GIVES_MINUS_ONE(rclose)
GIVES_MINUS_ONE(rconnect)
GIVES_MINUS_ONE(rfcntl)
GIVES_MINUS_ONE(rgetpeername)
GIVES_MINUS_ONE(rgetsockname)
GIVES_MINUS_ONE(rgetsockopt)
GIVES_MINUS_ONE(riomap)
GIVES_MINUS_ONE(riounmap)
GIVES_MINUS_ONE(riowrite)
GIVES_MINUS_ONE(rlisten)
GIVES_MINUS_ONE(rread)
GIVES_MINUS_ONE(rreadv)
GIVES_MINUS_ONE(rrecv)
GIVES_MINUS_ONE(rrecvfrom)
GIVES_MINUS_ONE(rrecvmsg)
GIVES_MINUS_ONE(rselect)
GIVES_MINUS_ONE(rsend)
GIVES_MINUS_ONE(rsendmsg)
GIVES_MINUS_ONE(rsendto)
GIVES_MINUS_ONE(rsetsockopt)
GIVES_MINUS_ONE(rshutdown)
GIVES_MINUS_ONE(rsocket)
GIVES_MINUS_ONE(rwrite)
GIVES_MINUS_ONE(rwritev)

/* Vendors' libraries, which programs such as perftest are linked with, need these in order to load. */

bool verbs_allow_disassociate_destroy;

void verbs_register_driver_34(void)
{
}

void __verbs_log(void)
{
}

GIVES_NULL(verbs_open_device)
GIVES_NULL(_verbs_init_and_alloc_context)
GIVES_ERRNO(__ioctl_final_num_attrs)
GIVES_ERRNO(execute_ioctl)
GIVES_ERRNO(ibv_cmd_advise_mr)
GIVES_ERRNO(ibv_cmd_alloc_dm)
GIVES_ERRNO(ibv_cmd_alloc_mw)
GIVES_ERRNO(ibv_cmd_alloc_pd)
GIVES_ERRNO(ibv_cmd_attach_mcast)
GIVES_ERRNO(ibv_cmd_close_xrcd)
GIVES_ERRNO(ibv_cmd_create_ah)
GIVES_ERRNO(ibv_cmd_create_counters)
GIVES_ERRNO(ibv_cmd_create_cq)
GIVES_ERRNO(ibv_cmd_create_cq_ex)
GIVES_ERRNO(ibv_cmd_create_flow)
GIVES_ERRNO(ibv_cmd_create_flow_action_esp)
GIVES_ERRNO(ibv_cmd_create_qp)
GIVES_ERRNO(ibv_cmd_create_qp_ex)
GIVES_ERRNO(ibv_cmd_create_qp_ex2)
GIVES_ERRNO(ibv_cmd_create_rwq_ind_table)
GIVES_ERRNO(ibv_cmd_create_srq)
GIVES_ERRNO(ibv_cmd_create_srq_ex)
GIVES_ERRNO(ibv_cmd_create_wq)
GIVES_ERRNO(ibv_cmd_dealloc_mw)
GIVES_ERRNO(ibv_cmd_dealloc_pd)
GIVES_ERRNO(ibv_cmd_dereg_mr)
GIVES_ERRNO(ibv_cmd_destroy_ah)
GIVES_ERRNO(ibv_cmd_destroy_counters)
GIVES_ERRNO(ibv_cmd_destroy_cq)
GIVES_ERRNO(ibv_cmd_destroy_flow)
GIVES_ERRNO(ibv_cmd_destroy_flow_action)
GIVES_ERRNO(ibv_cmd_destroy_qp)
GIVES_ERRNO(ibv_cmd_destroy_rwq_ind_table)
GIVES_ERRNO(ibv_cmd_destroy_srq)
GIVES_ERRNO(ibv_cmd_destroy_wq)
GIVES_ERRNO(ibv_cmd_detach_mcast)
GIVES_ERRNO(ibv_cmd_free_dm)
GIVES_ERRNO(ibv_cmd_get_context)
GIVES_ERRNO(ibv_cmd_modify_cq)
GIVES_ERRNO(ibv_cmd_modify_flow_action_esp)
GIVES_ERRNO(ibv_cmd_modify_qp)
GIVES_ERRNO(ibv_cmd_modify_qp_ex)
GIVES_ERRNO(ibv_cmd_modify_srq)
GIVES_ERRNO(ibv_cmd_modify_wq)
GIVES_ERRNO(ibv_cmd_open_qp)
GIVES_ERRNO(ibv_cmd_open_xrcd)
GIVES_ERRNO(ibv_cmd_poll_cq)
GIVES_ERRNO(ibv_cmd_post_recv)
GIVES_ERRNO(ibv_cmd_post_send)
GIVES_ERRNO(ibv_cmd_post_srq_recv)
GIVES_ERRNO(ibv_cmd_query_context)
GIVES_ERRNO(ibv_cmd_query_device_any)
GIVES_ERRNO(ibv_cmd_query_mr)
GIVES_ERRNO(ibv_cmd_query_port)
GIVES_ERRNO(ibv_cmd_query_qp)
GIVES_ERRNO(ibv_cmd_query_srq)
GIVES_ERRNO(ibv_cmd_read_counters)
GIVES_ERRNO(ibv_cmd_reg_dm_mr)
GIVES_ERRNO(ibv_cmd_reg_dmabuf_mr)
GIVES_ERRNO(ibv_cmd_reg_mr)
GIVES_ERRNO(ibv_cmd_req_notify_cq)
GIVES_ERRNO(ibv_cmd_rereg_mr)
GIVES_ERRNO(ibv_cmd_resize_cq)
GIVES_ERRNO(ibv_read_ibdev_sysfs_file)
GIVES_ERRNO(verbs_init_cq)
GIVES_ERRNO(verbs_set_ops)
GIVES_ERRNO(verbs_uninit_context)
