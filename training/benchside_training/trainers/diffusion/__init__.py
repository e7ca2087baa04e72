"""The `stroke-dwi` model, trained to segment synthetic lesions inserted into real and simulated scans."""
