std_msgs/Header header
int16 current_ma_left
int16 current_ma_right
int16 pwm_left
int16 pwm_right
bool wheels_enabled
