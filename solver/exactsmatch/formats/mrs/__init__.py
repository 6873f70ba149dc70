"""EDS, DMRS and MRS, in the forms that PyDelphin reads."""
