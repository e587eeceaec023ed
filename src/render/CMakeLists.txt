flyover_module(render USES core image scene world gl)
