flyover_module(tone USES core config image)
