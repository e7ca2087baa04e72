# dcmtk, an independent DICOM implementation, as the peer of the PACS tests.
conda: [dcmtk]
