# An Ultralytics YOLO pose model: one class (a corner index), two keypoints (rank centre, suit centre).
nc: 1
kpt_shape: [2, 2]
reg_max: 1 # boxes only serve training, so they get the cheapest head
activation: nn.SiLU()
backbone:
  - [-1, 1, Conv, [8, 3, 2]]
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [16, 3, 1]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Bottleneck, [32]] # 4: stride 8
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64]] # 6: stride 16
head:
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [40, 1, 1]]
  - [-1, 1, Conv, [40, 3, 1]]
  - [[-1], 1, Pose, [nc, kpt_shape]]
